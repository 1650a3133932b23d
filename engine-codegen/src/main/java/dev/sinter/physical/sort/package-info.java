/** Sorting and top-N: radix sort on prefixes that order as the keys do, behind operators that both modes feed. */
@NullMarked
package dev.sinter.physical.sort;

import org.jspecify.annotations.NullMarked;
