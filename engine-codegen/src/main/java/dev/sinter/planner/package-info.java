/**
 * Turns an optimized plan into physical operators, using what is proven about the snapshots that it reads.
 *
 * <p>A join builds the side with fewer estimated rows, for outer, semi and anti joins too. It is broadcast while that
 * side is within {@code broadcast_threshold}, and the plan's broadcast sides together are within 35% of the memory
 * budget. Beyond that, a join with keys is merged if its inputs' order makes that cheaper or {@code prefer_merge_join}
 * is set, and otherwise hashed; an inner join without keys is a Cartesian product. NOT IN, and other joins without
 * keys, are always broadcast. The nearest join above a hint follows it if it can.
 *
 * <p>An aggregation has a partial step for each worker, an exchange and a final step. If the table is stored in the
 * key's order there is one step and no exchange, and where the input is sorted by the keys a row is compared only with
 * the newest group. Grouping sets are expanded after the partial step.
 *
 * <p>An exchange or a sort is left out where the input's partitioning or order gives it already. A partitioned join's
 * output is partitioned by the keys of each side that is not padded with NULLs.
 */
@NullMarked
package dev.sinter.planner;

import org.jspecify.annotations.NullMarked;
