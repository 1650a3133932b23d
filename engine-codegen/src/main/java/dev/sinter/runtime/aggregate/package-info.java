/**
 * The table of groups that a hash aggregation fills, with its states and its spilling.
 *
 * <p>Each worker fills a partial table that fits the cache, flushes it to a hash exchange when it is full, and stops
 * searching it while it does not reduce. Small key domains use an array, and the smallest are merged by one worker. A
 * final table that is refused memory writes its states by hash partition, and the interpreter merges each partition
 * back into the same table ({@code GroupSpill}).
 */
@NullMarked
package dev.sinter.runtime.aggregate;

import org.jspecify.annotations.NullMarked;
