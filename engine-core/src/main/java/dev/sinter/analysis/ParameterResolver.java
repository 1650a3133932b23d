package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.expression.And;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Resolves parameters and the tests on them. A test is reduced to literals here, so that a scan can use it whether or not
 * the optimizer folds constants.
 */
final class ParameterResolver {
    private ParameterResolver() {}

    static Literal resolve(BoundParameter parameter, Scope scope) {
        return Constants.evaluate(parameter.child(0), "A parameter", scope.environment());
    }

    static boolean isTestOfParameter(Expression node) {
        if (node instanceof Comparison || node instanceof In || node instanceof IsNull || node instanceof Between) {
            for (Expression operand : node.children()) {
                if (operand instanceof BoundParameter) {
                    return true;
                }
            }
        }
        return false;
    }

    static Expression test(Expression node, Scope scope) {
        List<Expression> operands =
                node instanceof In in ? operandsOf(in, scope) : ExpressionResolver.resolveAll(node.children(), scope);
        if (node instanceof In && operands.size() == 1) {
            // Nothing is in an empty list, not even NULL. The value stays, since grouping depends on what it reads.
            return folded(new And(List.of(Literal.FALSE, new IsNull(operands.get(0)))), scope);
        }
        return folded(Coercions.apply(node, operands, scope.zone()), scope);
    }

    /** An array stands for its elements, unless it is nested just as deeply as the value that is tested. */
    private static List<Expression> operandsOf(In in, Scope scope) {
        Expression value = ExpressionResolver.resolve(in.value(), scope);
        List<Expression> operands = new ArrayList<>(List.of(value));
        for (Expression candidate : in.candidates()) {
            if (!(candidate instanceof BoundParameter)) {
                operands.addAll(ExpressionResolver.resolveWithStars(List.of(candidate), scope));
                continue;
            }
            Literal given = (Literal) ExpressionResolver.resolve(candidate, scope);
            if (!(given.type() instanceof ArrayType array) || depth(array) <= depth(value.type())) {
                operands.add(given);
            } else if (given.isNull()) {
                operands.add(Literal.nullOf(array.element()));
            } else {
                for (Value element : ((NestedVector) given.value().vector).parts(given.value().position)) {
                    operands.add(new Literal(element, array.element()));
                }
            }
        }
        return operands;
    }

    private static int depth(DataType type) {
        return type instanceof ArrayType array ? 1 + depth(array.element()) : 0;
    }

    /** What fails stays, to fail only if a row reaches it. */
    private static Expression folded(Expression node, Scope scope) {
        if (node instanceof Literal) {
            return node;
        }
        if (node.foldable()) {
            try {
                return Interpreter.fold(node, scope.environment().cancellation());
            } catch (SinterException failure) {
                scope.environment().cancellation().check();
                return node;
            }
        }
        if (node instanceof And) {
            return node.mapChildren(child -> folded(child, scope));
        }
        return node.mapChildren(operand ->
                operand instanceof Cast && operand.child(0) instanceof Literal ? folded(operand, scope) : operand);
    }
}
