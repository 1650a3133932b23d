/**
 * Aggregate functions, each declared as expressions over buffer slots, so that both execution modes and partial
 * aggregation come from the one declaration.
 *
 * <p>Calls share slots ({@code AggregateBuffer}), so {@code sum(x)}, {@code avg(x)} and {@code count(x)} together keep
 * one sum and one count.
 *
 * <p>An aggregate whose state does not fit slots, such as {@code collect_list} or {@code median}, is an
 * {@code ImperativeAggregate}. Its state counts against the memory limit and crosses an exchange as ordinary columns.
 * If a result shows the order of the rows and the input is sorted or small, one worker aggregates it in that order.
 * The state of an application's aggregate crosses by reference and is merged once, so its grouping sets are expanded
 * before the partial step.
 */
@NullMarked
package dev.sinter.aggregate;

import org.jspecify.annotations.NullMarked;
