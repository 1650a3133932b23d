/** Turns subqueries into joins. */
@NullMarked
package dev.sinter.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
