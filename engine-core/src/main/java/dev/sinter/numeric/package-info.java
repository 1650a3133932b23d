/** Checked arithmetic on integers, floats, decimals and intervals, as static methods on unboxed values. */
@NullMarked
package dev.sinter.numeric;

import org.jspecify.annotations.NullMarked;
