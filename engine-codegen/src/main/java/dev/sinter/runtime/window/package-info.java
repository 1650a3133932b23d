/**
 * Window functions, computed a vector at a time over rows that are sorted by their window's keys.
 *
 * <p>It is one pass after a hash exchange and a sort. A sliding frame costs the same whatever its width (its logarithm
 * for percentiles and {@code mode}), except for {@code histogram_numeric}, {@code min_by} and {@code max_by} with a
 * count, and results as long as the frame. A partition that does not fit is paged from disk, with a cursor for each
 * pass over it.
 */
@NullMarked
package dev.sinter.runtime.window;

import org.jspecify.annotations.NullMarked;
