/**
 * Sorting and top-N: radix sort on prefixes that order as the keys do, behind operators that both modes feed. Rows that
 * do not fit the budget go to disk as sorted runs, which are merged.
 */
@NullMarked
package dev.sinter.physical.sort;

import org.jspecify.annotations.NullMarked;
