package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.coercion.Widening;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks what is declared of a table against its columns. */
final class Declarations {
    private Declarations() {}

    /** The layout with its columns spelled as the table spells them. */
    static TableLayout checked(TableLayout layout, Schema schema, TableName table) {
        Set<String> seen = new HashSet<>();
        for (String column : layout.partitionColumns()) {
            if (!seen.add(Names.key(column))) {
                throw table.error("42711", "The partition column " + Names.quote(column) + " is named twice");
            }
        }
        if (!layout.clustering().isEmpty()
                && (layout.buckets() != null || !layout.partitioning().isEmpty())) {
            throw table.error("42908", "A table has either CLUSTER BY, or partitions and buckets");
        }
        return layout.mapColumns(name -> column(name, schema, table).name());
    }

    static Field column(String name, Schema schema, TableName table) {
        int ordinal = Widening.indexOf(schema.fields(), name);
        if (ordinal < 0) {
            throw noColumn(List.of(name), schema.fields(), table);
        }
        return schema.field(ordinal);
    }

    /** The error for a path whose last name is none of some fields'. */
    static SinterException noColumn(List<String> path, List<Field> fields, TableName table) {
        String hint = Names.suggest(
                path.get(path.size() - 1), fields.stream().map(Field::name).toList());
        return table.error("42703", table + " has no column " + Names.quote(path) + hint)
                .named("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    /** The columns in the order in which the table has them: in most formats, with its partition columns last. */
    static Schema ordered(Schema schema, List<String> partitionColumns, TableStorage storage) {
        if (partitionColumns.isEmpty() || storage.keepsColumnOrder()) {
            return schema;
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        for (String column : partitionColumns) {
            Field field = schema.field(schema.indexOf(column));
            fields.remove(field);
            fields.add(field);
        }
        return new Schema(fields);
    }
}
