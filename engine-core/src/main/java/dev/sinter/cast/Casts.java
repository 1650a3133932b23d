package dev.sinter.cast;

import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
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

    /** As {@link #explicit(Expression, DataType, ZoneId)}, by the rules of a dialect. */
    public static Cast explicit(Expression value, DataType type, Dialect dialect) {
        return new Cast(value, type, dialect.zone(), false, rules(value.type(), type, dialect));
    }

    /** Whether a dialect allows a written cast between these types. */
    public static boolean exists(DataType from, DataType to, Dialect dialect) {
        return dialect.ansi() ? CastRules.canCast(from, to) : LegacyCastRules.canCast(from, to);
    }

    /** The method of a cast in a dialect. */
    public static Implementation method(DataType from, DataType to, Dialect dialect) {
        return rules(from, to, dialect).implement(from, to, dialect.zone());
    }

    private static Cast.Rules rules(DataType from, DataType to, Dialect dialect) {
        return dialect.ansi() ? RULES : LegacyCastRules.or(RULES, from, to, dialect.zone());
    }

    /** An implicit cast by the rules of a dialect, or the expression itself if it has the type already. */
    public static Expression to(Expression value, DataType type, Dialect dialect) {
        return value.type().equals(type) ? value : to(value, type, dialect.zone(), rules(value.type(), type, dialect));
    }

    /** An implicit ANSI cast, or the expression itself if it has the type already. */
    public static Expression to(Expression value, DataType type, ZoneId zone) {
        return to(value, type, zone, RULES);
    }

    private static Expression to(Expression value, DataType type, ZoneId zone, Cast.Rules rules) {
        if (value.type().equals(type)) {
            return value;
        }
        Expression special = Coercion.isDatetime(type) ? SpecialDatetimes.cast(value, type, zone) : null;
        if (special != null) {
            return special;
        }
        return value instanceof Literal literal && literal.isNull()
                ? Literal.nullOf(type)
                : new Cast(value, type, zone, true, rules).at(value.origin());
    }

    /** As {@link #to(Expression, DataType, ZoneId)}, where no timestamp is involved. */
    public static Expression to(Expression value, DataType type) {
        return to(value, type, ZoneOffset.UTC);
    }
}
