package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.DoubleQuoted;
import dev.sinter.analysis.unresolved.MultiAlias;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedExpression;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.UpdateFields;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.OpenParameter;
import dev.sinter.expression.Or;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Resolves and coerces an expression from its leaves up. Aliases are dropped; a select list names its own items. */
final class ExpressionResolver {
    private ExpressionResolver() {}

    static Expression resolve(Expression written, Scope scope) {
        scope.environment().cancellation().check();
        try {
            Expression resolved = dispatch(written, scope);
            DoubleQuotes.check(written, resolved, scope);
            Map<Expression, Expression> resolutions = scope.resolutions();
            if (resolutions != null) {
                resolutions.put(written, resolved);
            }
            return resolved.at(written.origin());
        } catch (SinterException e) {
            throw e.at(written.origin());
        }
    }

    /** As {@link #resolve}, for a key by which rows are grouped or sorted. */
    static Expression resolveKey(Expression written, Scope scope) {
        Expression key = resolve(written, scope);
        DoubleQuotes.checkKey(written, key, scope);
        return key;
    }

    static List<Expression> resolveAll(List<Expression> written, Scope scope) {
        List<Expression> resolved = new ArrayList<>(written.size());
        for (Expression expression : written) {
            resolved.add(resolve(expression, scope));
        }
        return resolved;
    }

    /** As {@link #resolveAll}, for a list in which a star stands for its columns. */
    static List<Expression> resolveWithStars(List<Expression> written, Scope scope) {
        List<Expression> resolved = new ArrayList<>(written.size());
        for (Expression expression : written) {
            if (expression instanceof Star star) {
                for (NamedExpression column : StarResolver.expand(star, scope)) {
                    resolved.add(column.unaliased());
                }
            } else {
                resolved.add(resolve(expression, scope));
            }
        }
        return resolved;
    }

    private static Expression dispatch(Expression node, Scope scope) {
        if (node instanceof Literal) {
            return node;
        } else if (node instanceof UnresolvedAttribute name) {
            return column(name, scope);
        } else if (node instanceof DoubleQuoted quoted) {
            scope.environment().files().uses().names(quoted.asName().parts());
            return DoubleQuotes.resolve(quoted, scope);
        } else if (node instanceof Attribute attribute) {
            return scope.find(attribute);
        } else if (node instanceof Alias alias) {
            return resolve(alias.unaliased(), scope);
        } else if (node instanceof UnresolvedFunction function) {
            return FunctionResolver.resolve(function, scope);
        } else if (node instanceof UnresolvedWindow window) {
            return WindowResolver.resolve(window, scope);
        } else if (node instanceof SubqueryExpression subquery) {
            return SubqueryResolver.resolve(subquery, scope);
        } else if (node instanceof BoundParameter parameter) {
            return ParameterResolver.resolve(parameter, scope);
        } else if (node instanceof OpenParameter parameter) {
            return scope.environment().clockGuess().valueOf(parameter);
        } else if (ParameterResolver.isTestOfParameter(node)) {
            return ParameterResolver.test(node, scope);
        } else if (node instanceof UpdateFields update) {
            return StructUpdate.resolve(update, scope);
        } else if (node instanceof UnresolvedLambda) {
            throw LambdaResolver.misplaced();
        } else if (node instanceof And) {
            return And.of(operands(node, "AND", scope));
        } else if (node instanceof Or) {
            return Or.of(operands(node, "OR", scope));
        } else if (node instanceof UnresolvedMember member) {
            DoubleQuotes.checkQualifier(member, scope);
        } else if (node.has(NodeKinds.NAMED_ARGUMENT) && node instanceof NamedArgument named) {
            throw named.misplaced();
        } else if (node instanceof MultiAlias) {
            throw new SinterException("42K0E", "Only a generator, such as explode, takes a list of aliases");
        } else if (node instanceof Star) {
            throw new SinterException(
                            "42000", "A star is allowed only in a select list, an IN list or a function's arguments")
                    .named("INVALID_USAGE_OF_STAR_OR_REGEX");
        } else if (node instanceof UnresolvedExpression written && written.isOuterColumn()) {
            // A name is looked up as in SQL. An attribute may be one of both queries, if they read the same Dataset.
            Scope outer = scope.environment().outer();
            return resolve(
                    node.child(0), outer != null && node.child(0).exists(Attribute.class::isInstance) ? outer : scope);
        } else if (node.holdsOpenParameter()) {
            return Coercions.apply(node, ParameterResolver.operandsOf(node, scope), scope.dialect());
        }
        List<Expression> operands =
                node instanceof In ? resolveWithStars(node.children(), scope) : resolveAll(node.children(), scope);
        return Coercions.apply(node, operands, scope.dialect());
    }

    private static Expression column(UnresolvedAttribute name, Scope scope) {
        scope.environment().files().uses().names(name.parts());
        String key = name.parts().size() == 1 ? Names.key(name.name()) : "";
        // A function such as current_date gives way to this query's columns, but not to a lateral alias or an outer
        // column.
        boolean isFunction = scope.environment().functions().needsNoParentheses(key);
        Expression found = isFunction && !scope.hasOwnColumn(name.parts()) ? null : scope.find(name.parts());
        if (found != null && (scope.environment().views().isEmpty() || !RoutineBody.isHidden(found, name, scope))) {
            // As in Spark, a result column is spelled as the query spells it.
            return found instanceof Attribute column ? column.as(column.id(), name.name()) : found;
        }
        if (key.equals("grouping__id")) {
            return new GroupingCall(true, List.of());
        }
        if (isFunction) {
            return FunctionResolver.resolve(new UnresolvedFunction(key, List.of()), scope);
        }
        Expression variable = VariableResolver.find(name.parts(), scope);
        if (variable == null && key.equals("current_path")) {
            return FunctionResolver.resolve(new UnresolvedFunction(key, List.of()), scope);
        }
        if (variable == null) {
            throw scope.notFound(name.parts());
        }
        return variable;
    }

    /** The operands of a chain of AND or of OR, however deeply it is nested. */
    private static List<Expression> operands(Expression chain, String operator, Scope scope) {
        List<Expression> operands = new ArrayList<>();
        Deque<Expression> pending = new ArrayDeque<>(List.of(chain));
        while (!pending.isEmpty()) {
            Expression next = pending.pop();
            if (next.getClass() == chain.getClass()) {
                for (int i = next.children().size() - 1; i >= 0; i--) {
                    pending.push(next.child(i));
                }
            } else {
                operands.add(Conditions.operand(resolve(next, scope), operator, scope.dialect()));
            }
        }
        return operands;
    }
}
