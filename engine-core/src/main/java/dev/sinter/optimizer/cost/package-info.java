/**
 * Estimates of row counts, and the rules that choose between plans by them.
 *
 * <ul>
 *   <li>Joins are ordered by dynamic programming, greedily beyond a dozen tables ({@code ReorderJoins}), and from 64
 *       tables on by their sizes alone ({@code GreedyJoinOrder}).
 *   <li>A stretch of a table that is stored in order, such as one year of a calendar, is estimated to lie within the
 *       range of the keys that it is joined to.
 *   <li>Sums, counts, extremes, means of integers and doubles, and distinct rows are computed in part below their
 *       joins where that leaves several times fewer rows ({@code PushAggregateThroughJoin}).
 *   <li>A costly subplan that occurs several times is planned, compiled and run once ({@code ReuseSubplans}).
 * </ul>
 */
@NullMarked
package dev.sinter.optimizer.cost;

import org.jspecify.annotations.NullMarked;
