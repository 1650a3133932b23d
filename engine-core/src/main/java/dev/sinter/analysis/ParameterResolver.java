package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Between;
import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.And;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Placeholder;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.rule.NodeKinds;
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

    static Expression resolve(BoundParameter parameter, Scope scope) {
        return parameter.child(0) instanceof Placeholder
                ? parameter.child(0)
                : Constants.evaluate(parameter.child(0), "A parameter", scope.environment());
    }

    static boolean isTestOfParameter(Expression node) {
        if (compares(node) || node instanceof IsNull) {
            for (Expression operand : node.children()) {
                if (operand instanceof BoundParameter) {
                    return true;
                }
            }
        }
        return false;
    }

    static boolean compares(Expression node) {
        return node instanceof Comparison || node instanceof In || node instanceof Between;
    }

    /** The resolved operands of an operator that has parameters below it. */
    static List<Expression> operandsOf(Expression node, Scope scope) {
        if (node instanceof UnresolvedCast cast) {
            return List.of(ExpressionResolver.resolve(ParameterTyping.expecting(cast.child(0), cast.target()), scope));
        } else if (node instanceof In in) {
            return operandsOf(in, scope);
        }
        // Only a call's arguments and an IN list may have a star, which the plain way refuses.
        return node.holdsOpenParameter() && node.children().stream().noneMatch(Star.class::isInstance)
                ? flattened(ParameterTyping.resolveTogether(node.children(), compares(node), scope))
                : ExpressionResolver.resolveAll(node.children(), scope);
    }

    /** The resolved arguments of a call. Those of a struct, a map or the application's function are unrelated. */
    static List<Expression> argumentsOf(UnresolvedFunction call, Scope scope) {
        if (!call.holdsOpenParameter()
                || ParameterTyping.buildsStruct(call)
                || call.name().equals("map")
                || call.lookUpIn(scope.environment().functions()).custom(call.name()) != null) {
            return ExpressionResolver.resolveWithStars(call.arguments(), scope);
        }
        return flattened(ParameterTyping.resolveTogether(call.arguments(), false, scope));
    }

    private static List<Expression> flattened(List<List<Expression>> lists) {
        List<Expression> all = new ArrayList<>();
        lists.forEach(all::addAll);
        return all;
    }

    static Expression test(Expression node, Scope scope) {
        List<Expression> operands = operandsOf(node, scope);
        if (node instanceof In && operands.size() == 1) {
            // Nothing is in an empty list, not even NULL. The value stays, since grouping depends on what it reads.
            return folded(new And(List.of(Literal.FALSE, new IsNull(operands.get(0)))), scope);
        }
        return folded(Coercions.apply(node, operands, scope.dialect()), scope);
    }

    /** An array stands for its elements, unless it is nested just as deeply as the value that is tested. */
    private static List<Expression> operandsOf(In in, Scope scope) {
        if (in.value() instanceof Star) {
            throw new SinterException("42000", "IN needs one value on its left");
        }
        List<List<Expression>> resolved = ParameterTyping.resolveTogether(in.children(), true, scope);
        Expression value = resolved.get(0).get(0);
        List<Expression> operands = new ArrayList<>(List.of(value));
        for (int i = 1; i < resolved.size(); i++) {
            if (!(in.child(i) instanceof BoundParameter) || in.child(i).has(NodeKinds.PLACEHOLDER)) {
                operands.addAll(resolved.get(i));
                continue;
            }
            Literal given = (Literal) resolved.get(i).get(0);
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
