package dev.sinter.expression;

import dev.sinter.rule.NodeKinds;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Function;

/** The URI of the file that a row was read from. The optimizer replaces it by a column of the scan below. */
public final class InputFileName extends Invocation {
    public InputFileName() {
        super(List.of());
    }

    /** For an expression that is evaluated by itself, where there is no file. */
    @Scalar
    public static void none(Value out) {
        out.setString("");
    }

    @Override
    protected Implementation implement() {
        return Implementation.of(InputFileName.class, "none");
    }

    @Override
    public DataType type() {
        return AtomicType.STRING;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.FILE_NAME;
    }

    @Override
    protected List<?> properties() {
        return List.of();
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "input_file_name()";
    }
}
