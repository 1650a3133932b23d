package dev.sinter.window;

import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A function that exists only over a window, and ignores the frame. */
public final class WindowFunction extends Expression {
    /** The functions. NTILE has a literal int argument; LAG and LEAD have a value, a literal int offset and a default. */
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD
    }

    private final Kind kind;

    public WindowFunction(Kind kind, List<? extends Expression> arguments) {
        super(arguments);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public DataType type() {
        return switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> AtomicType.INT;
            case PERCENT_RANK, CUME_DIST -> AtomicType.DOUBLE;
            case LAG, LEAD -> child(0).type();
        };
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(kind.name());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new WindowFunction(kind, newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return kind.name().toLowerCase(Locale.ROOT) + "(" + join(children(), ", ", show) + ")";
    }
}
