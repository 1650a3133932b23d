/** The operator for sorting and top-N. */
@NullMarked
package dev.sinter.physical.sort;

import org.jspecify.annotations.NullMarked;
