/** Rules for aggregates: DISTINCT calls, and keys that need no grouping. */
@NullMarked
package dev.sinter.optimizer.grouping;

import org.jspecify.annotations.NullMarked;
