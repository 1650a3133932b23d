package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A parameter's value whose type depends on its use, which analysis finds: a {@code java.sql.Timestamp} is an instant
 * or a wall-clock time, and a parameter without a value may be anything.
 */
public final class OpenParameter extends Expression {
    /** Gives the value, once the use is known. */
    public interface Binding {
        Literal valueFor(ParameterUse use);
    }

    private final Binding binding;
    private final ParameterUse use;

    public OpenParameter(Binding binding) {
        this(binding, ParameterUse.UNKNOWN);
    }

    private OpenParameter(Binding binding, ParameterUse use) {
        super(List.of());
        this.binding = binding;
        this.use = use;
    }

    public ParameterUse use() {
        return use;
    }

    public OpenParameter usedAs(ParameterUse found) {
        return new OpenParameter(binding, found);
    }

    public Literal value() {
        return binding.valueFor(use);
    }

    @Override
    public DataType type() {
        throw SinterException.internal("the type of a parameter is unknown before analysis");
    }

    @Override
    protected boolean nodeResolved() {
        return false;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    public boolean holdsOpenParameter() {
        return true;
    }

    @Override
    protected List<?> properties() {
        return List.of(binding, use);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(value());
    }
}
