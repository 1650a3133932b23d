/**
 * Values in flight: one vector class for each layout, batches of vectors, and the holder of a single value.
 * Fields are public because generated code and kernels loop over the arrays.
 */
@NullMarked
package dev.sinter.vector;

import org.jspecify.annotations.NullMarked;
