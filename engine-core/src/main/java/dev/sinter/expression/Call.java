package dev.sinter.expression;

import dev.sinter.rule.NodeKinds;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call of a scalar function on arguments that already have the types that it wants. */
public final class Call extends Invocation {
    private final ScalarFunction function;
    private final DataType type;

    public Call(ScalarFunction function, List<? extends Expression> arguments, DataType type) {
        super(arguments);
        this.function = function;
        this.type = type;
    }

    /** A call of one {@link Scalar} method, under that method's name. */
    public static Call of(Implementation method, DataType type, Expression... arguments) {
        return new Call(new ScalarFunction.Fixed(method.method().getName(), method), List.of(arguments), type);
    }

    public ScalarFunction function() {
        return function;
    }

    /** If this call reads a field, and {@code struct} builds a struct, the value that it gives the field; else null. */
    public @Nullable Expression fieldOf(@Nullable Expression struct) {
        return function.field() >= 0 && struct instanceof Call built && built.function.buildsStruct()
                ? built.child(function.field())
                : null;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    protected Implementation implement() {
        return function.implement(children(), type);
    }

    @Override
    protected int ownKinds() {
        return function.isBatched() ? NodeKinds.BATCH_CALL : 0;
    }

    @Override
    protected List<?> properties() {
        return List.of(function, type);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Call(function, newChildren, type);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        List<String> arguments = new ArrayList<>();
        for (Expression child : children()) {
            arguments.add(show.apply(child));
        }
        return function.render(arguments);
    }

    @Override
    public boolean nodeDeterministic() {
        return function.deterministic() && super.nodeDeterministic();
    }

    @Override
    protected boolean nodeFoldable() {
        return function.folds() && super.nodeFoldable();
    }
}
