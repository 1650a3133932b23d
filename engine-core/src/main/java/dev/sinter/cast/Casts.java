package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Builds casts of resolved expressions. */
public final class Casts {
    private static final Cast.Rules RULES = CastRules::implement;

    private Casts() {}

    /** A cast that the user wrote. The zone matters only to casts from or to a timestamp. */
    public static Cast explicit(Expression value, DataType type, ZoneId zone) {
        return new Cast(value, type, zone, false, RULES);
    }

    /** An implicit cast, or the expression itself if it has the type already. */
    public static Expression to(Expression value, DataType type, ZoneId zone) {
        if (value.type().equals(type)) {
            return value;
        }
        Expression special = Coercion.isDatetime(type) ? SpecialDatetimes.cast(value, type, zone) : null;
        if (special != null) {
            return special;
        }
        return value instanceof Literal literal && literal.isNull()
                ? Literal.nullOf(type)
                : new Cast(value, type, zone, true, RULES).at(value.origin());
    }

    /** As {@link #to(Expression, DataType, ZoneId)}, where no timestamp is involved. */
    public static Expression to(Expression value, DataType type) {
        return to(value, type, ZoneOffset.UTC);
    }
}
