package dev.sinter.expression;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.function.Function;

/**
 * A call that gives a row for each element of an array or entry of a map, its only child. It has no value: the analyzer
 * makes an operator of it.
 */
public final class Generator extends Expression {
    /** What the columns of a row are. */
    public enum Shape {
        /** The element, or the key and the value. */
        WHOLE,
        /** The fields of the element. */
        FIELDS,
        /** The fields of the element, in an array that the child makes of the arguments as they were written. */
        PACKED
    }

    private final Shape shape;
    private final boolean positioned;
    private final boolean outer;

    public Generator(Expression collection, Shape shape, boolean positioned, boolean outer) {
        super(List.of(collection));
        this.shape = shape;
        this.positioned = positioned;
        this.outer = outer;
    }

    public Expression collection() {
        return child(0);
    }

    /** The arguments as they were written. */
    public List<Expression> inputs() {
        return shape == Shape.PACKED ? collection().children() : children();
    }

    public boolean spreadsFields() {
        return shape != Shape.WHOLE;
    }

    /** Whether the element's position is a column, before the others. */
    public boolean positioned() {
        return positioned;
    }

    /** Whether a collection that is empty or NULL gives a row of NULLs. */
    public boolean outer() {
        return outer;
    }

    /** The columns besides the position, under their default names. */
    public List<Field> columns() {
        if (collection().type() instanceof MapType map) {
            return List.of(new Field("key", map.key()), new Field("value", map.value()));
        }
        DataType element = ((ArrayType) collection().type()).element();
        return spreadsFields() ? ((StructType) element).fieldList() : List.of(new Field("col", element));
    }

    @Override
    public DataType type() {
        return collection().type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(shape.name(), positioned, outer);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Generator(newChildren.get(0), shape, positioned, outer);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return (spreadsFields() ? "inline(" : "explode(") + show.apply(collection()) + ")";
    }
}
