package dev.sinter.nullability;

import dev.sinter.expression.Cast;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.ArrayList;
import java.util.List;

/** The shape of a cast. Spark takes many casts for nullable in either mode, though under ANSI they fail instead. */
final class CastShapes {
    private CastShapes() {}

    static Shape of(Cast cast, Shape value) {
        DataType from = cast.child(0).type();
        DataType to = cast.type();
        if (to.children().isEmpty()) {
            return Shape.PRESENT.nullable(value.nullable()
                    || isNullable(from, to)
                    || (cast.implementation().returnsNull()
                            && (cast.implementation().nulls().isEmpty()
                                    || NullRule.apply(cast.implementation().nulls(), List.of(value))
                                            .nullable()))
                    || cast.implementation().failsToNull());
        } else if (cast.isImplicit() && !cast.isLegacy()) {
            return widened(value, from, to);
        }
        return Shape.ANY.nullable(value.nullable()
                || from.children().isEmpty()
                || cast.implementation().failsToNull());
    }

    /** An implicit cast keeps what is known of the parts. */
    private static Shape widened(Shape value, DataType from, DataType to) {
        if (from.equals(to)) {
            return value;
        } else if (from == AtomicType.NULL) {
            return value.nullable() ? Shape.NULL : Shape.PRESENT;
        } else if (from.children().isEmpty()
                || from.children().size() != to.children().size()) {
            return Shape.ANY.nullable(value.nullable() || isNullable(from, to));
        }
        List<Shape> parts = new ArrayList<>();
        for (int i = 0; i < to.children().size(); i++) {
            Shape part = value.part(i);
            parts.add(
                    widened(part, from.children().get(i), to.children().get(i)).with(part.metadata()));
        }
        return Shape.of(parts).nullable(value.nullable());
    }

    private static boolean isNullable(DataType from, DataType to) {
        if (from == AtomicType.NULL || from.equals(to)) {
            return false;
        } else if (from == AtomicType.VARIANT) {
            return true;
        } else if (from == AtomicType.STRING) {
            return to != AtomicType.BINARY;
        } else if (to == AtomicType.STRING) {
            return false;
        } else if (to == AtomicType.DATE) {
            return from != AtomicType.TIMESTAMP;
        } else if (from == AtomicType.DATE) {
            return to != AtomicType.TIMESTAMP;
        } else if (to instanceof DecimalType decimal) {
            return !fits(from, decimal);
        }
        boolean floating = from == AtomicType.FLOAT || from == AtomicType.DOUBLE;
        boolean narrows = from == AtomicType.TIMESTAMP && to != AtomicType.LONG;
        return to.isIntegral()
                ? floating || narrows || from instanceof DecimalType
                : floating && to == AtomicType.TIMESTAMP;
    }

    private static boolean fits(DataType from, DecimalType to) {
        int room = to.precision() - to.scale();
        if (from instanceof DecimalType decimal) {
            // Rounding can add a digit.
            return room >= decimal.precision() - decimal.scale() + (to.scale() < decimal.scale() ? 1 : 0);
        }
        return from instanceof AtomicType atomic
                && switch (atomic) {
                    case BOOLEAN -> room >= 1;
                    case BYTE -> room >= 3;
                    case SHORT -> room >= 5;
                    case INT -> room >= 10;
                    case LONG -> room >= 20;
                    default -> false;
                };
    }
}
