package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.InputFile;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.WrittenCall;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.expression.lambda.WrittenLambda;
import dev.sinter.types.AtomicType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Writes an analyzed expression as Spark SQL that can stand as an operand. A node that remembers its call is written as
 * that call. Any other is written as it stands, with its implicit casts spelled out.
 */
final class ExpressionPrinter {
    private final PrintScope scope;

    /** The names of the lambdas' variables. */
    private final Map<Attribute, String> variables = new HashMap<>();

    private ExpressionPrinter(PrintScope scope) {
        this.scope = scope;
    }

    static String print(Expression expression, PrintScope scope) {
        return new ExpressionPrinter(scope).sql(expression);
    }

    String sql(Expression node) {
        if (node.needsDeepStack()) {
            return DeepStack.call(() -> sql(node));
        }
        String known = node instanceof Attribute ? variables.get(node) : null;
        if (known == null) {
            known = scope.spelling().expression(node, this::sql);
        }
        if (known != null) {
            return known;
        }
        WrittenCall call = node.written();
        List<Expression> arguments = call == null ? null : CurrentArguments.of(node, call);
        if (call != null && arguments != null && !DecimalComparison.isNeededIn(node)) {
            DialectCheck.call(call, scope.spelling().dialect());
            List<Expression> cast = ImplicitCastPrinter.spelledOut(call, arguments, node);
            String own = scope.spelling().call(call.name(), cast, this::sql);
            return own != null ? own : new CallSyntax(this).sql(call.name(), cast, node);
        }
        return asItStands(node);
    }

    /** Expressions with commas between them. */
    String list(List<? extends Expression> nodes) {
        return Expression.join(nodes, ", ", this::sql);
    }

    /** Expressions with an operator between them. */
    String infix(String operator, List<? extends Expression> nodes) {
        return "(" + Expression.join(nodes, " " + operator + " ", this::sql) + ")";
    }

    /** A body that uses a value many times, which is written and evaluated once. SQL has no other way to name one. */
    String let(Expression value, UnaryOperator<String> body) {
        if (value instanceof Attribute || value instanceof Literal) {
            return body.apply(sql(value));
        }
        String name = scope.freshName("x");
        return "transform(array(" + sql(value) + "), " + name + " -> " + body.apply(name) + ")[0]";
    }

    private String asItStands(Expression node) {
        if (node instanceof Attribute attribute) {
            return scope.column(attribute);
        } else if (node instanceof Literal literal) {
            return LiteralPrinter.print(literal);
        } else if (node instanceof SubqueryExpression subquery) {
            return scope.subquery(subquery);
        } else if (node instanceof Alias alias) {
            return sql(alias.unaliased());
        } else if (node instanceof Cast cast) {
            DialectCheck.cast(cast, scope.spelling().dialect());
            return "CAST(" + sql(cast.child(0)) + " AS " + TypePrinter.print(cast.type()) + ")";
        } else if (node instanceof Arithmetic arithmetic) {
            return arithmetic(arithmetic);
        } else if (node instanceof Comparison comparison) {
            return DecimalComparison.isNeededIn(comparison)
                    ? DecimalComparison.sql(comparison, this)
                    : infix(comparison.operator().symbol(), node.children());
        } else if (node instanceof And || node instanceof Or) {
            return infix(node instanceof And ? "AND" : "OR", node.children());
        } else if (node instanceof Not) {
            return "(NOT " + sql(node.child(0)) + ")";
        } else if (node instanceof IsNull || node instanceof IsNotNull) {
            return "(" + sql(node.child(0)) + (node instanceof IsNull ? " IS NULL)" : " IS NOT NULL)");
        } else if (node instanceof In in) {
            return in(in.children());
        } else if (node instanceof Coalesce) {
            return "coalesce(" + list(node.children()) + ")";
        } else if (node instanceof CaseWhen branches) {
            return caseWhen(branches);
        } else if (node instanceof WrittenLambda lambda) {
            return lambda(lambda);
        } else if (node instanceof Binder binder && binder.form() == Binder.Form.LET) {
            Binder.Body body = binder.open();
            return let(binder.child(0), name -> {
                variables.put(body.variables().get(0), name);
                return sql(body.value());
            });
        } else if (node instanceof CurrentTime time) {
            return currentTime(time);
        } else if (node instanceof InputFile) {
            return node.sql();
        } else if (node instanceof Call call) {
            return InternalCalls.sql(call, this);
        }
        throw SinterException.unsupported("writing " + node.sql() + " as SQL");
    }

    /** A long sum is written without parentheses inside, since parsers limit their depth. */
    private String arithmetic(Arithmetic last) {
        Deque<Arithmetic> chain = new ArrayDeque<>(List.of(last));
        while (chain.getFirst().left() instanceof Arithmetic inner
                && isAdditive(inner) == isAdditive(last)
                && inner.written() == null
                && scope.spelling().expression(inner, this::sql) == null) {
            chain.addFirst(inner);
        }
        StringBuilder text = new StringBuilder("(").append(sql(chain.getFirst().left()));
        for (Arithmetic step : chain) {
            DialectCheck.arithmetic(step, scope.spelling().dialect());
            text.append(' ').append(step.operator().symbol()).append(' ').append(sql(step.right()));
        }
        return text.append(')').toString();
    }

    private static boolean isAdditive(Arithmetic node) {
        return node.operator() == Arithmetic.Operator.ADD || node.operator() == Arithmetic.Operator.SUBTRACT;
    }

    /** Takes the value, then the candidates. */
    String in(List<Expression> operands) {
        String value = sql(operands.get(0));
        // A lone subquery in the list would be read as the list itself.
        String candidates = operands.size() == 2 && operands.get(1) instanceof SubqueryExpression only
                ? "coalesce(" + sql(only) + ")"
                : list(operands.subList(1, operands.size()));
        return "(" + value + " IN (" + candidates + "))";
    }

    private String caseWhen(CaseWhen node) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < node.branches(); i++) {
            text.append(" WHEN ").append(sql(node.condition(i)));
            text.append(" THEN ").append(sql(node.value(i)));
        }
        if (!(node.otherwise() instanceof Literal literal && literal.isNull())) {
            text.append(" ELSE ").append(sql(node.otherwise()));
        }
        return text.append(" END").toString();
    }

    private String lambda(WrittenLambda lambda) {
        StringJoiner names = lambda.variables().size() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
        for (Attribute variable : lambda.variables()) {
            String name = scope.freshName("x");
            variables.put(variable, name);
            names.add(name);
        }
        return names + " -> " + sql(lambda.child(0));
    }

    private String currentTime(CurrentTime time) {
        if (time.type() == AtomicType.TIMESTAMP) {
            return "current_timestamp()";
        }
        DialectCheck.cast(
                AtomicType.TIMESTAMP, time.type(), time.zone(), scope.spelling().dialect());
        return time.type() == AtomicType.DATE ? "current_date()" : "localtimestamp()";
    }
}
