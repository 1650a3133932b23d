package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * A cast of a resolved expression, written or implicit. A value that does not convert is an error, unless the cast
 * {@link #isLegacy()}.
 */
public final class Cast extends Invocation {
    /** Finds the method for a pair of types. Casting a nested value runs the interpreter, which is above the trees. */
    public interface Rules {
        Implementation implement(DataType from, DataType to, ZoneId zone);

        default boolean isLegacy() {
            return false;
        }
    }

    private final Rules rules;
    private final DataType type;
    private final ZoneId zone;
    private final boolean implicit;

    /** The zone matters only to casts from or to a timestamp. An implicit cast is left out of column names. */
    public Cast(Expression child, DataType type, ZoneId zone, boolean implicit, Rules rules) {
        super(List.of(child));
        this.rules = rules;
        this.type = type;
        this.zone = zone;
        this.implicit = implicit;
    }

    @Override
    public DataType type() {
        return type;
    }

    public boolean isImplicit() {
        return implicit;
    }

    /**
     * Whether it was made outside ANSI mode, and may wrap around or give NULL where an ANSI cast fails or does not exist.
     * A cast that is the same in both modes is never marked.
     */
    public boolean isLegacy() {
        return rules.isLegacy();
    }

    public ZoneId zone() {
        return zone;
    }

    @Override
    protected Implementation implement() {
        return rules.implement(child(0).type(), type, zone);
    }

    @Override
    protected List<?> properties() {
        if (isLegacy()) {
            return List.of(type, zone, "legacy");
        }
        boolean numeric = type.isNumeric() && child(0).type().isNumeric();
        return numeric ? List.of(type) : List.of(type, zone);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Cast(newChildren.get(0), type, zone, implicit, rules);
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
