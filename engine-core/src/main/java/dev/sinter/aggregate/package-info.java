/**
 * Aggregate functions, each declared as expressions over buffer slots, so that both execution modes and partial
 * aggregation come from the one declaration.
 */
@NullMarked
package dev.sinter.aggregate;

import org.jspecify.annotations.NullMarked;
