/**
 * Expressions that bind variables and evaluate a body over them. Every higher-order function is a rewrite to these.
 *
 * <p>A {@code Binder} binds a value, or collects, folds or sorts over arrays. In generated code it is a loop around
 * the lambda's own code. Its variables are not attributes, so rules do not see them as columns: a rule that moves part
 * of an expression asks {@code Binder.readsOuterVariable} first.
 */
@NullMarked
package dev.sinter.expression.lambda;

import org.jspecify.annotations.NullMarked;
