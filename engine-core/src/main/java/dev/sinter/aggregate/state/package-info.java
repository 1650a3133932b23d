/** The built-in aggregates whose state is an object: collections, percentiles, modes and estimates. */
@NullMarked
package dev.sinter.aggregate.state;

import org.jspecify.annotations.NullMarked;
