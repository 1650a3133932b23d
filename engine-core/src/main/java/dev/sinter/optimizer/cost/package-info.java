/** Estimates of row counts, and the rules that choose between plans by them. */
@NullMarked
package dev.sinter.optimizer.cost;

import org.jspecify.annotations.NullMarked;
