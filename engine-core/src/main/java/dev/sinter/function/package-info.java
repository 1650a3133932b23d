/**
 * Resolves a function's name and arguments to an expression. The functions themselves live in families, in the
 * packages below this one.
 *
 * <p>A scalar function is one static method on unboxed values, and {@code Implementation} describes the calling
 * convention: a string is {@code (byte[], offset, length)}, a decimal of over 18 digits {@code (high, low)} and a
 * nested value {@code (vector, position)}. Such a result goes into a reused {@code Value}, whose
 * {@code EvaluationContext} is how a function reaches its query: it polls for cancellation, and counts large buffers.
 */
@NullMarked
package dev.sinter.function;

import org.jspecify.annotations.NullMarked;
