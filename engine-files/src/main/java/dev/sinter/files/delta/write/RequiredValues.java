package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.text.Names;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import java.util.ArrayList;
import java.util.List;

/** Refuses NULL where a table's schema has none: in a column, a field, or the elements of an array or map. */
final class RequiredValues {
    private final List<Demand> columns;

    /** What is asked of one vector, and of those within it. */
    private record Demand(int ordinal, List<String> path, boolean required, List<Demand> parts) {}

    RequiredValues(DeltaType.Struct schema) {
        columns = within(schema, List.of());
    }

    private static List<Demand> within(DeltaType type, List<String> path) {
        List<Demand> demands = new ArrayList<>();
        if (type instanceof DeltaType.Struct struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                DeltaField field = struct.fields().get(i);
                add(demands, i, SchemaEdits.below(path, field.name()), field.type(), field.nullable());
            }
        } else if (type instanceof DeltaType.ListOf list) {
            add(demands, 0, SchemaEdits.below(path, "element"), list.element(), list.containsNull());
        } else if (type instanceof DeltaType.MapOf map) {
            add(demands, 0, SchemaEdits.below(path, "key"), map.key(), true);
            add(demands, 1, SchemaEdits.below(path, "value"), map.value(), map.valueContainsNull());
        }
        return demands;
    }

    private static void add(List<Demand> demands, int ordinal, List<String> path, DeltaType type, boolean nullable) {
        List<Demand> parts = within(type, path);
        if (!nullable || !parts.isEmpty()) {
            demands.add(new Demand(ordinal, path, !nullable, parts));
        }
    }

    void check(ColumnarBatch rows) {
        for (Demand column : columns) {
            check(column, rows.columns[column.ordinal], 0, rows.size);
        }
    }

    private static void check(Demand demand, ColumnVector vector, int from, int count) {
        if (vector.nulls == null && demand.parts.isEmpty()) {
            return;
        }
        for (int row = from; row < from + count; row++) {
            if (vector.isNull(row)) {
                if (demand.required) {
                    throw new SinterException("23502", "The column " + Names.quote(demand.path) + " cannot be NULL")
                            .named("NOT_NULL_ASSERT_VIOLATION");
                }
            } else if (vector instanceof NestedVector nested) {
                for (Demand part : demand.parts) {
                    check(part, nested.children[part.ordinal], nested.start(row), nested.length(row));
                }
            }
        }
    }
}
