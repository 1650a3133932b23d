package dev.sinter.planner;

import dev.sinter.aggregate.Sums;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces checked and 128-bit arithmetic by plain arithmetic on longs, where the ranges of the operands prove that no
 * check could fail. The proof rests on the snapshots of one run, and so is made for each run anew.
 */
public final class ProvenRanges {
    /** An operation on longs, with its text and its effect on bounds. */
    private enum Step implements ScalarFunction {
        ADD("add", " + "),
        SUBTRACT("subtract", " - "),
        MULTIPLY("multiply", " * "),
        AS_LONG("asLong", ""),
        AS_INT("asInt", ""),
        WIDEN("widen", "");

        private final String method;
        private final String symbol;

        Step(String method, String symbol) {
            this.method = method;
            this.symbol = symbol;
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return Implementation.of(this == WIDEN ? Decimals.class : ProvenRanges.class, method);
        }

        @Override
        public Domain bounds(List<Domain> arguments, DataType result) {
            return switch (this) {
                case ADD -> arguments.get(0).plus(arguments.get(1));
                case SUBTRACT -> arguments.get(0).minus(arguments.get(1));
                case MULTIPLY -> arguments.get(0).times(arguments.get(1));
                case AS_LONG, AS_INT, WIDEN -> arguments.get(0);
            };
        }

        @Override
        public String render(List<String> arguments) {
            if (this == WIDEN) {
                return "widen(" + arguments.get(0) + ")";
            }
            return arguments.size() == 1 ? arguments.get(0) : "(" + String.join(symbol, arguments) + ")";
        }

        Expression on(DataType type, Expression... arguments) {
            return new Call(this, List.of(arguments), type);
        }
    }

    private ProvenRanges() {}

    @Scalar(source = "$0 + $1", primitive = Primitive.ADD)
    public static long add(long left, long right) {
        return left + right;
    }

    @Scalar(source = "$0 - $1", primitive = Primitive.SUBTRACT)
    public static long subtract(long left, long right) {
        return left - right;
    }

    @Scalar(source = "$0 * $1", primitive = Primitive.MULTIPLY)
    public static long multiply(long left, long right) {
        return left * right;
    }

    @Scalar(source = "$0", primitive = Primitive.SAME)
    public static long asLong(long value) {
        return value;
    }

    @Scalar(source = "(int) $0", primitive = Primitive.SAME)
    public static int asInt(long value) {
        return (int) value;
    }

    /** Whether an expression makes a wide decimal of its child, a long. */
    static boolean isWidening(Expression expression) {
        return calls(expression, Decimals.class, "widen");
    }

    /** A wide decimal that is proven to fit a long as the widening of that long; any other value as it is. */
    static Expression narrowed(Expression value, Facts facts) {
        return fitsLong(value, facts) && !isWidening(value) ? as(value.type(), stored(value)) : value;
    }

    /** Rewrites one node whose children have been rewritten. */
    static Expression simplify(Expression node, Facts facts) {
        if (node instanceof Arithmetic || node instanceof Cast) {
            return withoutChecks(node, facts);
        }
        if (node instanceof Comparison && fitsLong(node.child(0), facts) && fitsLong(node.child(1), facts)) {
            return node.mapChildren(ProvenRanges::stored);
        }
        if ((node instanceof CaseWhen || node instanceof Coalesce) && fitsLong(node, facts)) {
            return as(
                    node.type(),
                    node.mapChildren(child -> child.type().layout() == Layout.WIDE ? stored(child) : child));
        }
        boolean nullTest = node instanceof IsNull || node instanceof IsNotNull;
        if (nullTest && isWidening(node.child(0))) {
            return node.withChildren(node.child(0).children());
        }
        return calls(node, Sums.class, "unscaled") && isWidening(node.child(0)) ? stored(node.child(0)) : node;
    }

    private static Expression withoutChecks(Expression node, Facts facts) {
        boolean wraps = node instanceof Arithmetic operation && operation.isLegacy();
        boolean costly = node.nodeCanFail() || wraps || node.type() instanceof DecimalType;
        List<Domain> operands = new ArrayList<>();
        for (Expression child : node.children()) {
            operands.add(facts.of(child));
            costly |= child.type().layout() == Layout.WIDE;
        }
        Domain result = Domains.exact(node, operands);
        if (!costly || !result.isBounded() || !result.within(Domain.of(node.type()))) {
            return node;
        }
        int scale = Domains.scaleOf(node.type());
        if (!(node instanceof Arithmetic arithmetic)) {
            return as(node.type(), rescaled(node.child(0), scale));
        }
        Expression left = arithmetic.left();
        Expression right = arithmetic.right();
        return switch (arithmetic.operator()) {
            case ADD -> as(node.type(), Step.ADD.on(AtomicType.LONG, rescaled(left, scale), rescaled(right, scale)));
            case SUBTRACT ->
                as(node.type(), Step.SUBTRACT.on(AtomicType.LONG, rescaled(left, scale), rescaled(right, scale)));
            case MULTIPLY -> as(node.type(), Step.MULTIPLY.on(AtomicType.LONG, stored(left), stored(right)));
            case DIVIDE, INTEGRAL_DIVIDE, REMAINDER -> node;
        };
    }

    private static Expression rescaled(Expression value, int scale) {
        long factor = Domain.powerOfTen(scale - Domains.scaleOf(value.type()));
        if (value instanceof Literal literal && !literal.isNull()) {
            return Literal.of(literal.value().low * factor);
        }
        return factor == 1 ? stored(value) : Step.MULTIPLY.on(AtomicType.LONG, stored(value), Literal.of(factor));
    }

    /** The integer that stands for a value, as a bigint. A wide decimal must be proven to fit. */
    static Expression stored(Expression value) {
        if (value instanceof Literal literal) {
            return literal.isNull() ? Literal.nullOf(AtomicType.LONG) : Literal.of(literal.value().low);
        }
        if (isWidening(value) || (value instanceof Call call && call.function() == Step.AS_LONG)) {
            return stored(value.child(0));
        }
        if (value.type().layout() == Layout.WIDE) {
            return Sums.unscaled(value);
        }
        return value.type() == AtomicType.LONG ? value : Step.AS_LONG.on(AtomicType.LONG, value);
    }

    private static Expression as(DataType type, Expression stored) {
        if (type == AtomicType.LONG) {
            return stored;
        }
        Layout layout = type.layout();
        return (layout == Layout.WIDE ? Step.WIDEN : layout == Layout.INT ? Step.AS_INT : Step.AS_LONG)
                .on(type, stored);
    }

    /** Whether a value is a wide decimal whose every value fits a long. */
    static boolean fitsLong(Expression value, Facts facts) {
        return value.type().layout() == Layout.WIDE
                && (isWidening(value) || facts.of(value).isBounded());
    }

    /** Whether an expression is a call of this method. */
    static boolean calls(Expression expression, Class<?> owner, String name) {
        return expression instanceof Call call
                && call.implementation().method().getDeclaringClass() == owner
                && call.implementation().method().getName().equals(name);
    }
}
