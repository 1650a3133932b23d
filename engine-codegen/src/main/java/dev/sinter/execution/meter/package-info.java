/**
 * Gathers what the workers of a query report into its metrics and its progress.
 *
 * <p>A query that is analyzed or has a listener runs with a {@code QueryMeter} that keeps {@code OperatorStats}. Any
 * other query's generated code has no counters.
 *
 * <ul>
 *   <li>Rows: an operator reads its input through {@code produceFrom} or the {@code WorkerContext}, which count. The
 *       source of a loop is counted by the batch, and a filter, join or limit in a local that is added up after the
 *       batch. A projection or an exchange has its input's count.
 *   <li>Estimates: the planner notes each logical operator's on the physical one that stands for it. An operator that
 *       the planner adds derives its own.
 *   <li>Memory and spills: {@code WorkerContext.query(operator)} is a view of the query's budget and disk that keeps
 *       its own sums. A join's table counts for the join.
 *   <li>Times: clocks are read around batches, never rows. A stage's time leaves out the stages that it reads.
 *       Updating groups is part of the fused loop, so an aggregation's time includes the operators below it in that
 *       loop.
 *   <li>Lines of source: {@code OperatorTracker} notes who wrote each line beside the source, so the notes are no part
 *       of the class cache's key.
 *   <li>Progress: the morsels done in each pipeline, weighted by the rows that its operators are expected to handle.
 * </ul>
 *
 * <p>The counts say what ran. They are the same in both modes, except where the work depends on timing: each worker
 * has its own partial aggregate or top-N, and workers read ahead of a LIMIT.
 */
@NullMarked
package dev.sinter.execution.meter;

import org.jspecify.annotations.NullMarked;
