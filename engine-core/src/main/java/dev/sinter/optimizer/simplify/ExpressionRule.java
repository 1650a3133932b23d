package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Expression;

/** A rewrite of one expression node whose children are simplified already. */
interface ExpressionRule {
    /** An expression of the same type and value, or the very same node if the rule has nothing to do. */
    Expression apply(Expression node, OperatorInput input);
}
