package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that the plan itself holds. Nobody may change the batch. */
public final class LocalRelation extends LeafNode {
    private static final ColumnarBatch ONE_ROW = new ColumnarBatch(new ColumnVector[0], 1);

    private final List<Attribute> attributes;
    private final ColumnarBatch rows;
    private final @Nullable List<List<Expression>> sources;
    private final @Nullable StructType declared;

    public LocalRelation(List<Attribute> attributes, ColumnarBatch rows) {
        this(attributes, rows, null);
    }

    /** The rows of VALUES, with their {@link #sources()}. */
    public LocalRelation(List<Attribute> attributes, ColumnarBatch rows, @Nullable List<List<Expression>> sources) {
        this(attributes, rows, sources, null);
    }

    private LocalRelation(
            List<Attribute> attributes,
            ColumnarBatch rows,
            @Nullable List<List<Expression>> sources,
            @Nullable StructType declared) {
        this.sources = sources;
        this.declared = declared;
        this.attributes = attributes;
        this.rows = rows;
    }

    /** One row of no columns: the input of a SELECT without FROM. */
    public static LocalRelation oneRow() {
        return new LocalRelation(List.of(), ONE_ROW);
    }

    public static LocalRelation empty(List<Attribute> attributes) {
        return new LocalRelation(attributes, ColumnarBatch.of(Expression.typesOf(attributes), 0));
    }

    /** For each column, the constant expressions that gave its values, but for plain literals that are not NULL. */
    public @Nullable List<List<Expression>> sources() {
        return sources;
    }

    /** These rows with a schema to report, whose word on NULLs must hold for them. */
    public LocalRelation declaring(StructType schema) {
        return new LocalRelation(attributes, rows, null, schema);
    }

    public @Nullable StructType declared() {
        return declared;
    }

    public ColumnarBatch rows() {
        return rows;
    }

    @Override
    public long maxRows() {
        return rows.size;
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new LocalRelation(newAttributes, rows, sources, declared);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected List<?> properties() {
        return List.of(attributes, rows.size, List.of(rows.columns));
    }

    @Override
    public String describe() {
        return "LocalRelation " + attributes + ", " + rows.size + (rows.size == 1 ? " row" : " rows");
    }
}
