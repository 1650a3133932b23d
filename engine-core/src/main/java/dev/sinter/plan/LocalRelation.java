package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;

/** Rows that the plan itself holds. Nobody may change the batch. */
public final class LocalRelation extends LeafNode {
    private static final ColumnarBatch ONE_ROW = new ColumnarBatch(new ColumnVector[0], 1);

    private final List<Attribute> attributes;
    private final ColumnarBatch rows;

    public LocalRelation(List<Attribute> attributes, ColumnarBatch rows) {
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

    public ColumnarBatch rows() {
        return rows;
    }

    @Override
    public long maxRows() {
        return rows.size;
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new LocalRelation(newAttributes, rows);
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
