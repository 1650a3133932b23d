package dev.sinter.codegen;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.types.Layout;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The templates of the expressions that are not invocations. They evaluate their operands in the interpreter's order
 * and no further than it does, so that both modes raise the same errors. Long lists of operands become flat runs of
 * statements, which can be cut into methods anywhere.
 */
final class ExpressionGenerator {
    /** The most conjuncts or branches that are nested inside each other, where later ones can reuse earlier values. */
    private static final int MAX_NESTED = 12;

    private static final int MAX_COMPARED_CANDIDATES = 4;

    private final CodegenContext context;
    private final InvocationGenerator invocations;

    ExpressionGenerator(CodegenContext context) {
        this.context = context;
        this.invocations = new InvocationGenerator(context, this);
    }

    Variable evaluate(Expression expression) {
        computeInputs(expression);
        return value(expression);
    }

    void filter(Expression condition, Runnable body) {
        List<Expression> conjuncts = And.conjunctsOf(condition);
        for (Expression test : conjuncts.size() > MAX_NESTED ? List.of(condition) : conjuncts) {
            computeInputs(test);
            Variable tested = test instanceof IsNotNull ? value(test.child(0)) : null;
            context.line("if (" + isTrue(test) + ") {");
            if (tested != null && test.child(0).deterministic()) {
                context.scope().remember(test.child(0), tested.notNull());
            }
        }
        body.run();
        for (int i = conjuncts.size() > MAX_NESTED ? 1 : conjuncts.size(); i > 0; i--) {
            context.line("}");
        }
    }

    /** Left to its first use, a computed column could be repeated in each branch, and so on down a chain of them. */
    private void computeInputs(Expression expression) {
        for (Attribute column : expression.references()) {
            BlockScope.Deferred how = context.scope().deferred(column);
            if (how != null && how.computed()) {
                value(column);
            }
        }
    }

    Variable value(Expression expression) {
        if (expression instanceof Literal literal) {
            return literal(literal);
        }
        Variable value = context.scope().valueOf(expression);
        if (value == null) {
            value = generate(expression);
            if (expression.deterministic()) {
                context.scope().remember(expression, value);
            }
        }
        return value;
    }

    private Variable generate(Expression expression) {
        if (expression instanceof Attribute column) {
            BlockScope.Deferred how = context.scope().deferred(column);
            if (how == null) {
                throw SinterException.internal(column + " is not in scope");
            }
            return how.emit().get();
        }
        if (expression instanceof Alias) {
            return value(expression.child(0));
        }
        if (expression instanceof Invocation call) {
            return invocations.generate(call);
        }
        if (expression instanceof Comparison comparison) {
            return comparison(comparison);
        }
        if (expression instanceof And || expression instanceof Or) {
            return connective(expression.children(), expression instanceof Or);
        }
        if (expression instanceof Not) {
            Variable operand = value(expression.child(0));
            return truth("(!" + operand.value() + ")").withNull(operand.isNull());
        }
        if (expression instanceof IsNull) {
            return truth(value(expression.child(0)).isNull());
        }
        if (expression instanceof IsNotNull) {
            return truth("(!" + value(expression.child(0)).isNull() + ")");
        }
        if (expression instanceof Binder binder) {
            return new BinderGenerator(context, this, binder).generate();
        }
        if (expression instanceof In in) {
            return in(in);
        }
        if (expression instanceof CaseWhen caseWhen) {
            return caseWhen(caseWhen);
        }
        if (expression instanceof Coalesce coalesce) {
            return coalesce(coalesce);
        }
        throw SinterException.internal("no code for " + expression);
    }

    /** A field, so that the same query with other constants has the same source. */
    private Variable literal(Literal literal) {
        Layout layout = literal.type().layout();
        if (literal.isNull()) {
            return Variable.nullOf(layout);
        }
        if (layout == Layout.BOOLEAN) {
            return truth(Boolean.toString(literal.value().isTrue()));
        }
        Variable held = Variable.inHolder(layout, context.referenceAs(Value.class, worker -> literal.value()));
        List<String> fields = new ArrayList<>();
        for (Class<?> type : Variable.javaTypes(layout)) {
            fields.add(context.field(type, "literal", held.parts().get(fields.size())));
        }
        return new Variable(layout, Variable.NEVER, fields);
    }

    /** The Java condition that an expression is true, where NULL need not be told from false. */
    private String isTrue(Expression condition) {
        if (!(condition instanceof And || condition instanceof Or)) {
            return value(condition).isTrue();
        }
        String holds = context.local(boolean.class, "holds", isTrue(condition.child(0)));
        for (Expression operand :
                condition.children().subList(1, condition.children().size())) {
            context.when(
                    condition instanceof And ? holds : "!" + holds,
                    () -> context.line(holds + " = " + isTrue(operand) + ";"));
        }
        return holds;
    }

    private Variable comparison(Comparison comparison) {
        Comparison.Operator operator = comparison.operator();
        Variable left = value(comparison.left());
        if (operator == Comparison.Operator.NULL_SAFE_EQUAL) {
            Variable right = value(comparison.right());
            String test = compare(operator, left, right);
            if (left.nullable() || right.nullable()) {
                test = left.isNull() + " || " + right.isNull() + " ? " + left.isNull() + " == " + right.isNull() + " : "
                        + test;
            }
            return context.copy(truth(test), "value");
        }
        if (left.nullable() && InvocationGenerator.isObservable(comparison.right())) {
            Variable result = context.declare(Layout.BOOLEAN, true);
            context.when(
                    "!" + left.isNull(),
                    () -> context.assign(result, strictly(operator, left.notNull(), value(comparison.right()))));
            return result;
        }
        return strictly(operator, left, value(comparison.right()));
    }

    private Variable strictly(Comparison.Operator operator, Variable left, Variable right) {
        String test = compare(operator, left, right);
        if (!left.nullable() && !right.nullable()) {
            return context.copy(truth(test), "value");
        }
        String isNull = !left.nullable()
                ? right.isNull()
                : !right.nullable()
                        ? left.isNull()
                        : context.local(boolean.class, "valueIsNull", left.isNull() + " || " + right.isNull());
        return context.copy(truth("!" + isNull + " && " + test), "value").withNull(isNull);
    }

    private String compare(Comparison.Operator operator, Variable left, Variable right) {
        String symbol = switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> "==";
            case NOT_EQUAL -> "!=";
            default -> operator.symbol();
        };
        String both = "(" + left.arguments() + ", " + right.arguments() + ")";
        if (left.layout() == Layout.INT || left.layout() == Layout.LONG) {
            return left.value() + " " + symbol + " " + right.value();
        }
        if (left.layout() == Layout.BYTES && (symbol.equals("==") || symbol.equals("!="))) {
            return (symbol.equals("!=") ? "!" : "") + context.type(Ordering.class) + ".equal" + both;
        }
        String owner = left.layout() == Layout.BOOLEAN ? "Boolean" : context.type(Ordering.class);
        return owner + ".compare" + both + " " + symbol + " 0";
    }

    /** AND, which false decides, or OR, which true decides. */
    private Variable connective(List<Expression> operands, boolean decisive) {
        String open = context.local(boolean.class, "undecided", "true");
        String unknown = context.local(boolean.class, "unknown", "false");
        boolean nullable = false;
        for (int i = 0; i < operands.size(); i++) {
            if (i > 0) {
                context.line("if (" + open + ") {");
            }
            Variable operand = value(operands.get(i));
            String leavesOpen = (decisive ? "!" : "") + operand.value();
            if (operand.nullable()) {
                nullable = true;
                context.line(unknown + " |= " + operand.isNull() + ";");
                leavesOpen = operand.isNull() + " || " + leavesOpen;
            }
            context.line(open + " = " + leavesOpen + ";");
            if (i > 0) {
                context.line("}");
            }
        }
        Variable result = truth(decisive ? "(!" + open + ")" : open);
        return nullable ? result.withNull("(" + open + " && " + unknown + ")") : result;
    }

    private Variable in(In in) {
        Variable sought = value(in.value());
        boolean few = in.candidates().size() <= MAX_COMPARED_CANDIDATES;
        LiteralSet set = few ? null : in.literals();
        String present = sought.nullable() ? "!" + sought.isNull() + " && " : "";
        if (set != null) {
            String members = context.reference(LiteralSet.class, "members", worker -> set);
            String found =
                    context.local(boolean.class, "found", present + members + ".test(" + sought.arguments() + ")");
            return truth(found).withNull(set.hasNull() ? "(!" + found + ")" : sought.isNull());
        }
        String found = context.local(boolean.class, "found", "false");
        String unknown = context.local(boolean.class, "unknown", sought.isNull());
        boolean nullable = sought.nullable();
        for (Expression each : in.candidates()) {
            context.line("if (" + present + "!" + found + ") {");
            Variable equal = strictly(Comparison.Operator.EQUAL, sought.notNull(), value(each));
            context.line(found + " = " + equal.value() + ";");
            if (equal.nullable()) {
                nullable = true;
                context.line(unknown + " |= " + equal.isNull() + ";");
            }
            context.line("}");
        }
        return nullable ? truth(found).withNull("(!" + found + " && " + unknown + ")") : truth(found);
    }

    private Variable caseWhen(CaseWhen caseWhen) {
        Variable result = context.declare(caseWhen.type().layout(), true);
        boolean nested = caseWhen.branches() <= MAX_NESTED;
        String open = nested ? "" : context.local(boolean.class, "undecided", "true");
        boolean nullable = false;
        for (int i = 0; i < caseWhen.branches(); i++) {
            if (!nested) {
                context.line("if (" + open + ") {");
            }
            context.line("if (" + isTrue(caseWhen.condition(i)) + ") {");
            nullable |= assign(result, caseWhen.value(i));
            context.lines(nested ? "} else {" : open + " = false;\n}\n}");
        }
        if (!nested) {
            context.line("if (" + open + ") {");
        }
        nullable |= assign(result, caseWhen.otherwise());
        context.lines("}\n".repeat(nested ? caseWhen.branches() : 1));
        return nullable ? result : result.notNull();
    }

    private Variable coalesce(Coalesce coalesce) {
        Variable first = value(coalesce.child(0));
        if (!first.nullable()) {
            return first;
        }
        Variable result = context.copy(first, "value");
        for (Expression operand :
                coalesce.children().subList(1, coalesce.children().size())) {
            context.line("if (" + result.isNull() + ") {");
            boolean nullable = assign(result, operand);
            context.line("}");
            if (!nullable) {
                return result.notNull();
            }
        }
        return result;
    }

    /** Returns whether the assigned value can be NULL. */
    private boolean assign(Variable target, Expression expression) {
        Variable value = value(expression);
        context.assign(target, value);
        return value.nullable();
    }

    private static Variable truth(String source) {
        return Variable.of(Layout.BOOLEAN, source);
    }
}
