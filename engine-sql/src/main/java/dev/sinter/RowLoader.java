package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.result.JavaValues;
import dev.sinter.session.SessionState;
import dev.sinter.storage.MemoryTable;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies rows into columns, and refuses a value that its column cannot hold exactly. */
final class RowLoader {
    private final Value holder = new Value();

    private RowLoader() {}

    /** A plan that reads a copy of the rows. */
    static LogicalPlan plan(SessionState session, List<Row> rows, StructType schema) {
        Schema declared = schema.toSchema();
        List<Field> stored = new ArrayList<>();
        for (Field field : declared.fields()) {
            stored.add(new Field(field.name(), field.type().asNullable(), field.nullable()));
        }
        MemoryTable table = new MemoryTable(new Schema(stored));
        ColumnarBatch batch = ColumnarBatch.of(table.schema().types(), rows.size());
        RowLoader loader = new RowLoader();
        for (Row row : rows) {
            try {
                loader.appendFields(batch.columns, declared, row);
            } catch (SinterException e) {
                throw new SinterException(e.sqlState(), "Row " + batch.size + ": " + e.reason(), e);
            }
            batch.size++;
        }
        TableRelation relation = TableRelation.of("rows", table);
        LocalRelation local = new LocalRelation(relation.output(), batch);
        if (stored.isEmpty()) {
            return local;
        }
        // A table has what a local relation lacks: morsels for all threads, statistics and dictionaries.
        if (batch.size > 0) {
            session.load(local, table, new Cancellation());
        }
        return relation;
    }

    private void appendFields(ColumnVector[] columns, Schema schema, @Nullable Row row) {
        if (row == null) {
            throw new SinterException("22004", "null stands in place of a row");
        }
        if (row.size() != columns.length) {
            throw new SinterException(
                    "42802", "there are " + row.size() + " values for the fields of " + StructType.of(schema));
        }
        for (int i = 0; i < columns.length; i++) {
            Field field = schema.field(i);
            Object value = row.get(i);
            try {
                if (value == null && !field.nullable()) {
                    throw new SinterException("23502", "NULL is not allowed, since it is NOT NULL");
                }
                TextLimit limit = field.limit();
                append(
                        columns[i],
                        field.type(),
                        limit != null && value instanceof String text ? fit(text, limit) : value);
            } catch (SinterException e) {
                throw new SinterException(e.sqlState(), "column `" + field.name() + "`: " + e.reason(), e);
            }
        }
    }

    private static String fit(String text, TextLimit limit) {
        int spare = limit.length() - text.codePointCount(0, text.length());
        if (spare < 0) {
            throw new SinterException("22001", "the text is too long for " + limit.sql());
        }
        return limit.padded() ? text + " ".repeat(spare) : text;
    }

    private void append(ColumnVector column, DataType type, @Nullable Object value) {
        if (value == null) {
            column.appendNull();
        } else if (type instanceof StructType struct && value instanceof Row row) {
            StructVector structs = (StructVector) column;
            appendFields(structs.fields, struct.toSchema(), row);
            structs.appendStruct();
        } else if (type instanceof MapType map && value instanceof Map<?, ?> entries) {
            appendMap((MapVector) column, map, entries);
        } else if (type instanceof ArrayType array
                && (value instanceof Collection || value.getClass().isArray())) {
            ArrayVector arrays = (ArrayVector) column;
            int start = arrays.elements.size;
            for (Object element : value instanceof Collection<?> all ? all : JavaLiterals.elements(value)) {
                append(arrays.elements, array.element(), element);
            }
            arrays.appendArray(start);
        } else {
            column.append(ExactValues.of(value, type, holder));
        }
    }

    private void appendMap(MapVector maps, MapType type, Map<?, ?> entries) {
        int start = maps.keys.size;
        Set<@Nullable Object> seen = new HashSet<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            if (entry.getKey() == null) {
                throw new SinterException("2200E", "a map's key cannot be NULL");
            }
            append(maps.keys, type.key(), entry.getKey());
            // Keys that differ in Java, such as 1 and 1L, may be one in SQL.
            if (!seen.add(Row.content(JavaValues.of(maps.keys.read(maps.keys.size - 1, new Value()), type.key())))) {
                throw new SinterException("23505", "a map has the key " + entry.getKey() + " twice");
            }
            append(maps.values, type.value(), entry.getValue());
        }
        maps.appendMap(start);
    }
}
