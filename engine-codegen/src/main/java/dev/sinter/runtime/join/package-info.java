/**
 * A join's table of build rows, its indexes and run-time filters, and the passes over one that does not fit.
 *
 * <ul>
 *   <li>A broadcast join's index is an array, a ranked bitmap or a partitioned hash table, by how densely the keys
 *       lie. Each integer key also becomes a bitmap or Bloom filter for the scans of the other side, across joins and
 *       aggregates.
 *   <li>In a shuffled hash join both sides are hashed into the same partitions, and a worker indexes one partition of
 *       the build side at a time. The run-time filters are made from the build side's exchange.
 *   <li>In a sort-merge join both partitions are sorted by their packed keys, and a cursor that only moves forward
 *       takes the index's place.
 *   <li>In a range join, a {@code RangeIndex} narrows the rows of a key, or all rows, to those that overlap a range.
 *   <li>In a Cartesian product both sides are dealt into partitions, and each pair of partitions is a morsel.
 * </ul>
 *
 * <p>A join whose table does not fit keeps its plan. Planning again would run the inputs twice, which repeats the
 * effects of user code and fails on a source that can be read once. Instead the streamed rows go to disk in chunks,
 * {@code JoinPasses} splits both sides until the tables fit, and {@code MatchReplay} feeds each row and its matches to
 * the ordinary probe in the original morsels and order, on which the operators above may rely. For that the streamed
 * side must end a stage: a partitioned join's always does, and a broadcast join's stage is compiled again when it
 * spills.
 */
@NullMarked
package dev.sinter.runtime.join;

import org.jspecify.annotations.NullMarked;
