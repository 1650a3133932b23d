/**
 * Resolves a function's name and arguments to an expression. The functions themselves live in families, in the
 * packages below this one.
 */
@NullMarked
package dev.sinter.function;

import org.jspecify.annotations.NullMarked;
