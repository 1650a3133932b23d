/**
 * Radix sort on prefixes that order as the keys do. Rows that do not fit the budget go to disk as sorted runs, which
 * are merged.
 *
 * <p>A whole sort is a range exchange and then a sort within each range. In a top-N each worker keeps its best rows,
 * and hands the scan a threshold.
 */
@NullMarked
package dev.sinter.runtime.sort;

import org.jspecify.annotations.NullMarked;
