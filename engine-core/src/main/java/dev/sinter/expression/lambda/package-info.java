/**
 * Expressions that bind variables and evaluate a body over them. Every higher-order function is a rewrite to
 * these.
 */
@NullMarked
package dev.sinter.expression.lambda;

import org.jspecify.annotations.NullMarked;
