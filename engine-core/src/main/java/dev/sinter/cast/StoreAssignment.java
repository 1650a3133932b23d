package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.TimeType;
import java.util.List;

/** The casts that a write makes from a query's columns to a table's, by the policy that the session has chosen. */
public final class StoreAssignment {
    /** Spark's order of the numbers that are no decimals, each of which counts as holding those before it. */
    private static final List<DataType> NUMBERS = List.of(
            AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG, AtomicType.FLOAT, AtomicType.DOUBLE);

    private StoreAssignment() {}

    /** Whether a column of one type takes a value of another without a written cast. */
    public static boolean allows(DataType from, DataType to, Dialect dialect) {
        return switch (dialect.storeAssignmentPolicy()) {
            case "legacy" -> LegacyCastRules.canCast(from, to);
            case "strict" -> losesNothing(from, to);
            default -> Coercion.canStore(from, to);
        };
    }

    /** The value as it is stored. The policy, and not ANSI mode, says whether one that does not fit is an error. */
    public static Expression cast(Expression value, DataType type, Dialect dialect) {
        return Casts.to(
                value, type, dialect.withAnsi(!dialect.storeAssignmentPolicy().equals("legacy")));
    }

    private static boolean losesNothing(DataType from, DataType to) {
        if (from.equals(to) || from == AtomicType.NULL) {
            return true;
        }
        if (from.layout() == Layout.NESTED) {
            return NestedCoercion.partsConvert(from, to, StoreAssignment::losesNothing);
        }
        if (from.isNumeric() && to.isNumeric()) {
            return holds(to, from);
        }
        if ((from == AtomicType.TIMESTAMP && to == AtomicType.LONG)
                || (from == AtomicType.LONG && to == AtomicType.TIMESTAMP)) {
            return true;
        }
        return to != AtomicType.DATE
                && Coercion.canStore(from, to)
                && !(to instanceof TimeType && Coercion.isTimestamp(from));
    }

    private static boolean holds(DataType wide, DataType narrow) {
        if (NUMBERS.contains(wide) && NUMBERS.contains(narrow)) {
            return NUMBERS.indexOf(narrow) < NUMBERS.indexOf(wide);
        }
        if (wide.isFloating() || narrow.isFloating()) {
            return false;
        }
        DecimalType target = Coercion.asDecimal(wide);
        DecimalType source = Coercion.asDecimal(narrow);
        // An integer type does not hold every number of as many digits as its greatest.
        int room = target.precision() - target.scale() - (wide.isIntegral() ? 1 : 0);
        return source.scale() <= target.scale() && source.precision() - source.scale() <= room;
    }
}
