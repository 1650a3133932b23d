package dev.sinter.expression;

import dev.sinter.cast.CastRules;
import dev.sinter.cast.Coercion;
import dev.sinter.cast.SpecialDatetimes;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** An ANSI cast of a resolved expression, written or implicit. A value that does not convert is an error. */
public final class Cast extends Invocation {
    private final DataType type;
    private final ZoneId zone;
    private final boolean implicit;

    /** The zone matters only to casts from or to a timestamp. An implicit cast is left out of column names. */
    public Cast(Expression child, DataType type, ZoneId zone, boolean implicit) {
        super(List.of(child));
        this.type = type;
        this.zone = zone;
        this.implicit = implicit;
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
                : new Cast(value, type, zone, true).at(value.origin());
    }

    /** As {@link #to(Expression, DataType, ZoneId)}, where no timestamp is involved. */
    public static Expression to(Expression value, DataType type) {
        return to(value, type, java.time.ZoneOffset.UTC);
    }

    @Override
    public DataType type() {
        return type;
    }

    public boolean isImplicit() {
        return implicit;
    }

    public ZoneId zone() {
        return zone;
    }

    @Override
    protected Implementation implement() {
        return CastRules.implement(child(0).type(), type, zone);
    }

    @Override
    protected List<?> properties() {
        boolean numeric = type.isNumeric() && child(0).type().isNumeric();
        return numeric ? List.of(type) : List.of(type, zone);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Cast(newChildren.get(0), type, zone, implicit);
    }

    @Override
    public String sql() {
        return implicit ? child(0).sql() : super.sql();
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "CAST(" + show.apply(child(0)) + " AS " + type.sql().toUpperCase(Locale.ROOT) + ")";
    }
}
