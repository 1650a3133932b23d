package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Derives the {@link Domain} of one expression node from those of its children. */
public final class Domains {
    private Domains() {}

    static Domain derive(Expression node, List<Domain> children) {
        if (node instanceof Alias) {
            return children.get(0);
        }
        if (node instanceof CaseWhen) {
            Domain union = children.get(children.size() - 1);
            for (int i = 1; i < children.size(); i += 2) {
                union = union.union(children.get(i));
            }
            return union;
        }
        boolean anyNullable = false;
        boolean allNullable = true;
        for (Domain child : children) {
            anyNullable |= child.nullable();
            allNullable &= child.nullable();
        }
        if (node instanceof Coalesce) {
            Domain union = children.get(0);
            for (Domain child : children) {
                union = union.union(child);
            }
            return union.withNullable(allNullable);
        }
        if (node instanceof Invocation call) {
            boolean nullable =
                    call.implementation().returnsNull() || call.implementation().failsToNull();
            for (int i = 0; i < children.size() && !nullable; i++) {
                nullable = children.get(i).nullable() && call.propagatesNull(i);
            }
            Domain whole = Domain.of(node.type());
            Domain bounds = node instanceof Call named
                    ? named.function().bounds(children, node.type())
                    : node instanceof Cast && node.type() == AtomicType.DATE
                            ? daysOf(node.child(0).type(), children.get(0))
                            : exact(node, children);
            return (bounds.within(whole) ? bounds : whole).withNullable(nullable);
        }
        boolean total = node instanceof IsNull
                || node instanceof IsNotNull
                || (node instanceof Comparison && !node.propagatesNull(0));
        boolean logical = node instanceof Comparison
                || node instanceof And
                || node instanceof Or
                || node instanceof Not
                || node instanceof In;
        return Domain.of(node.type()).withNullable(!total && (anyNullable || !logical));
    }

    /**
     * Bounds on the result of an arithmetic operator or cast that needs no rounding, before the check that it fits its
     * type. Unbounded for any other node.
     */
    public static Domain exact(Expression node, List<Domain> children) {
        if (!isExactNumber(node.type())
                || children.isEmpty()
                || !isExactNumber(node.child(0).type())) {
            return Domain.ANY;
        }
        int scale = scaleOf(node.type());
        int leftScale = scaleOf(node.child(0).type());
        if (node instanceof Cast) {
            return scale >= leftScale ? children.get(0).scaledUp(scale - leftScale) : Domain.ANY;
        }
        if (!(node instanceof Arithmetic arithmetic)) {
            return Domain.ANY;
        }
        int rightScale = scaleOf(node.child(1).type());
        if (arithmetic.operator() == Arithmetic.Operator.MULTIPLY) {
            return scale == leftScale + rightScale ? children.get(0).times(children.get(1)) : Domain.ANY;
        }
        if (scale < leftScale || scale < rightScale) {
            return Domain.ANY;
        }
        Domain left = children.get(0).scaledUp(scale - leftScale);
        Domain right = children.get(1).scaledUp(scale - rightScale);
        return switch (arithmetic.operator()) {
            case ADD -> left.plus(right);
            case SUBTRACT -> left.minus(right);
            case REMAINDER -> {
                long limit = Math.max(0, right.magnitude() - 1);
                yield right.isBounded() ? new Domain(left.min() < 0 ? -limit : 0, limit, true) : Domain.ANY;
            }
            case INTEGRAL_DIVIDE ->
                left.isBounded() && left.min() >= 0 && right.min() > 0
                        ? new Domain(left.min() / right.max(), left.max() / right.min(), true)
                        : Domain.ANY;
            case MULTIPLY, DIVIDE -> Domain.ANY;
        };
    }

    /** Bounds on the dates of timestamps, in any zone. */
    private static Domain daysOf(DataType from, Domain timestamps) {
        if (from != AtomicType.TIMESTAMP && from != AtomicType.TIMESTAMP_NTZ) {
            return Domain.ANY;
        }
        long day = TimeUnit.DAYS.toMicros(1);
        return new Domain(Math.floorDiv(timestamps.min(), day) - 1, Math.floorDiv(timestamps.max(), day) + 1, true);
    }

    /** The digits after the point of a decimal, and 0 for any other type. */
    public static int scaleOf(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static boolean isExactNumber(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }
}
