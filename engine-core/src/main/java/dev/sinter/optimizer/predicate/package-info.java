/** Moves conditions toward the scans, and derives more of them on the way. */
@NullMarked
package dev.sinter.optimizer.predicate;

import org.jspecify.annotations.NullMarked;
