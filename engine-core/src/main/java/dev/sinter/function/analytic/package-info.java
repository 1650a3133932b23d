/** The names and signatures of the functions over many rows: aggregates and window functions. */
@NullMarked
package dev.sinter.function.analytic;

import org.jspecify.annotations.NullMarked;
