package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A function that exists only over a window. Only NTH_VALUE looks at the frame. */
public final class WindowFunction extends Expression {
    /**
     * The functions. NTILE has a literal int argument; LAG and LEAD have a value, a literal int offset and a default;
     * NTH_VALUE has a value and a literal int place.
     */
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        NTH_VALUE
    }

    private final Kind kind;
    private final boolean ignoresNulls;

    public WindowFunction(Kind kind, List<? extends Expression> arguments) {
        this(kind, arguments, false);
    }

    public WindowFunction(Kind kind, List<? extends Expression> arguments, boolean ignoresNulls) {
        super(arguments);
        this.kind = kind;
        this.ignoresNulls = ignoresNulls;
    }

    /** Whether rows whose value is NULL are not counted. */
    public boolean ignoresNulls() {
        return ignoresNulls;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the result counts from 1 to at most the size of the partition. */
    public boolean isRank() {
        return kind == Kind.ROW_NUMBER || kind == Kind.RANK || kind == Kind.DENSE_RANK;
    }

    @Override
    public DataType type() {
        return switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> AtomicType.INT;
            case PERCENT_RANK, CUME_DIST -> AtomicType.DOUBLE;
            case LAG, LEAD, NTH_VALUE -> child(0).type();
        };
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(kind.name(), ignoresNulls);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new WindowFunction(kind, newChildren, ignoresNulls);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return kind.name().toLowerCase(Locale.ROOT) + "(" + join(children(), ", ", show) + ")"
                + (ignoresNulls ? " IGNORE NULLS" : "");
    }
}
