package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.Lambda;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Resolves the body of a lambda, in which its parameters hide the columns and outer parameters of their names. */
final class LambdaResolver {
    private LambdaResolver() {}

    /** The arguments of a higher-order function. */
    static List<Expression> arguments(UnresolvedFunction call, Scope scope) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            arguments.add(
                    argument instanceof UnresolvedLambda lambda
                            ? new Lambda(lambda.parameters(), variables -> body(lambda, variables, scope))
                                    .at(lambda.origin())
                            : ExpressionResolver.resolve(argument, scope));
        }
        return arguments;
    }

    static SinterException misplaced() {
        return new SinterException(
                        "42K0D",
                        "A lambda can only be an argument of a higher-order function, such as transform or filter")
                .named("INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION");
    }

    private static Expression body(UnresolvedLambda lambda, List<Attribute> variables, Scope scope) {
        Set<String> seen = new HashSet<>();
        for (String name : lambda.parameters()) {
            if (!seen.add(Names.key(name))) {
                throw new SinterException("42K0D", "The lambda has two parameters named " + Names.quote(name))
                        .named("INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES")
                        .at(lambda.origin());
            }
        }
        Expression body = ExpressionResolver.resolve(lambda.child(0), scope.withVariables(new Columns(variables)));
        if (body.has(NodeKinds.ROUTINE_CALL)) {
            body = InlineRoutines.inPlace(body);
        }
        body.forEach(node -> {
            if (node instanceof SubqueryExpression query && query.isCorrelated()) {
                throw SinterException.unsupported("a correlated subquery in a lambda")
                        .at(node.origin());
            }
            boolean subquery = node instanceof SubqueryExpression;
            if ((subquery || node instanceof AggregateCall || node instanceof WindowExpression)
                    && !Collections.disjoint(node.references(), variables)) {
                String place = subquery ? "a subquery" : "an aggregate or window function";
                throw SinterException.unsupported("a lambda's parameter inside " + place)
                        .at(node.origin());
            }
        });
        return body;
    }
}
