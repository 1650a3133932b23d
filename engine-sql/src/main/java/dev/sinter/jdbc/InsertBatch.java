package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LocalRelation;
import dev.sinter.session.ParameterUses;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a batch of {@code INSERT INTO t VALUES (?, ...)}, gathered into columns for one insert. */
final class InsertBatch {
    private final ParameterUses uses;
    private final GatheredColumn[] columns;
    private int rows;
    private @Nullable SinterException failure;

    InsertBatch(ParameterUses uses, int width) {
        this.uses = uses;
        columns = new GatheredColumn[width];
        Arrays.setAll(columns, parameter -> new GatheredColumn());
    }

    int size() {
        return rows;
    }

    /** A value that has no SQL form fails the batch when it runs, as any other faulty value does. */
    void add(@Nullable Object[] values) {
        for (int i = 0; i < values.length && failure == null; i++) {
            Object value = values[i];
            try {
                if (value != null) {
                    columns[i].set(
                            rows,
                            ArgumentTypes.isAmbiguous(value) ? ArgumentTypes.settled(value, uses.typeOf(i)) : value);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                SinterException cause = SinterException.from(e);
                String place = "Row " + (rows + 1) + " of the batch, parameter " + (i + 1) + ": ";
                failure = new SinterException(cause.sqlState(), place + cause.reason(), cause);
            }
        }
        rows++;
    }

    /** Takes the statement's uses as they are now, since the table may have been replaced since the first row. */
    void insert(ParameterUses current, Cancellation cancellation) {
        if (failure != null) {
            throw failure;
        }
        List<ColumnVector> vectors = new ArrayList<>();
        List<Attribute> attributes = new ArrayList<>();
        List<List<Attribute>> sources = new ArrayList<>();
        for (GatheredColumn column : columns) {
            int first = attributes.size();
            for (ColumnVector vector : column.finish(rows)) {
                vectors.add(vector);
                attributes.add(new Attribute("given" + attributes.size(), vector.type));
            }
            sources.add(List.copyOf(attributes.subList(first, attributes.size())));
        }
        ColumnarBatch batch = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), rows);
        current.insertAll(new LocalRelation(attributes, batch), sources, cancellation);
    }
}
