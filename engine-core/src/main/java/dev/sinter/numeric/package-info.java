/** Arithmetic on integers, floating-point numbers and decimals, with Spark's result types and ANSI errors. */
@NullMarked
package dev.sinter.numeric;

import org.jspecify.annotations.NullMarked;
