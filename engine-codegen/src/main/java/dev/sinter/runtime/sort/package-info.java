/** Radix sort on prefixes that order as the keys do. Rows that do not fit the budget go to disk as sorted runs, which are merged. */
@NullMarked
package dev.sinter.runtime.sort;

import org.jspecify.annotations.NullMarked;
