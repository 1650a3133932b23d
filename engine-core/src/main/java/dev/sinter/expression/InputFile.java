package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.rule.NodeKinds;
import dev.sinter.table.FileProperty;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Function;

/** A property of the file that a row was read from. The optimizer replaces it by a column of the scan below. */
public final class InputFile extends Invocation {
    private final FileProperty property;
    private final String written;
    private final boolean needsFile;

    private InputFile(FileProperty property, String written, boolean needsFile) {
        super(List.of());
        this.property = property;
        this.written = written;
        this.needsFile = needsFile;
    }

    /** A call such as {@code input_file_name()}, which has a value for rows that come from no file too. */
    public static InputFile call(String function, FileProperty property) {
        return new InputFile(property, function + "()", false);
    }

    /** A field of the hidden column of this name. */
    public static InputFile field(String column, FileProperty property) {
        return new InputFile(property, column + "." + property.field().name(), true);
    }

    public FileProperty property() {
        return property;
    }

    /** The value for rows that come from no file. */
    public Literal withoutFile() {
        if (needsFile) {
            throw SinterException.unsupported(written + " of rows that are cached, or are no longer in files");
        }
        return type() == AtomicType.STRING ? Literal.of("") : Literal.of(-1L);
    }

    /** For an expression that is evaluated by itself, where there is no file. */
    @Scalar
    public static void noName(Value out) {
        out.setString("");
    }

    @Scalar
    public static long noNumber() {
        return -1;
    }

    @Override
    protected Implementation implement() {
        return Implementation.of(InputFile.class, type() == AtomicType.STRING ? "noName" : "noNumber");
    }

    @Override
    public DataType type() {
        return property.field().type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.INPUT_FILE;
    }

    @Override
    protected List<?> properties() {
        return List.of(written);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return written;
    }
}
