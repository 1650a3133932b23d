/** Recursive CTEs. The step is planned and compiled once, and prepared anew for each round. */
@NullMarked
package dev.sinter.physical.recursion;

import org.jspecify.annotations.NullMarked;
