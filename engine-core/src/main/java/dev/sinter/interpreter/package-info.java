/** Evaluates expressions one row at a time, for Volcano iterators and for constant folding. */
@NullMarked
package dev.sinter.interpreter;

import org.jspecify.annotations.NullMarked;
