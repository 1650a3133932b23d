package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.load.ColumnWriter;
import dev.sinter.load.RowAppender;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies rows into columns, and refuses a value that its column cannot hold exactly. */
final class RowLoader {
    private RowLoader() {}

    /** A plan that reads a copy of the rows. */
    static LogicalPlan plan(SessionState session, List<Row> rows, StructType schema) {
        Schema declared = schema.toSchema();
        List<Field> stored = new ArrayList<>();
        for (Field field : declared.fields()) {
            stored.add(new Field(field.name(), field.type().asNullable(), field.nullable()));
        }
        MemoryTable table = new MemoryTable(new Schema(stored));
        TableRelation relation = TableRelation.of("rows", table);
        RowAppender writer = new RowAppender(table, session, new Cancellation(), RowLoader::fieldsOf);
        try {
            ColumnWriter[] columns = new ColumnWriter[stored.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = writer.column(i, declared.field(i));
            }
            for (Row row : rows) {
                try {
                    appendFields(columns, declared, row);
                } catch (SinterException e) {
                    throw new SinterException(e.sqlState(), "Row " + writer.rows() + ": " + e.reason(), e).namedAs(e);
                }
                writer.endRow();
            }
            if (stored.isEmpty()) {
                return new LocalRelation(relation.output(), new ColumnarBatch(new ColumnVector[0], rows.size()));
            }
            writer.commit();
            return relation;
        } finally {
            writer.close();
        }
    }

    private static void appendFields(ColumnWriter[] columns, Schema schema, @Nullable Row row) {
        if (row == null) {
            throw new SinterException("22004", "null stands in place of a row");
        }
        if (row.size() != columns.length) {
            throw new SinterException(
                    "42802",
                    "there are " + row.size() + " values for the fields of "
                            + StructType.of(schema).sql());
        }
        for (int i = 0; i < columns.length; i++) {
            try {
                columns[i].appendObject(row.get(i));
            } catch (SinterException e) {
                throw new SinterException(
                                e.sqlState(), "column `" + schema.field(i).name() + "`: " + e.reason(), e)
                        .namedAs(e);
            }
        }
    }

    private static Object fieldsOf(Object value) {
        if (!(value instanceof Row row)) {
            return value;
        }
        List<@Nullable Object> fields = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            fields.add(row.get(i));
        }
        return fields;
    }
}
