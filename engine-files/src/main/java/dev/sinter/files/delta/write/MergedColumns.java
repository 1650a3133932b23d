package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.coercion.Widening;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns that a table needs in order to take rows by name: its own, and after them those that only the rows have. */
public final class MergedColumns {
    private final boolean mayGrow;
    private final boolean mayWiden;
    private final Set<List<String>> added = new HashSet<>();

    private MergedColumns(boolean mayGrow, boolean mayWiden) {
        this.mayGrow = mayGrow;
        this.mayWiden = mayWiden;
    }

    /** Refuses rows that do not fit, or that would need the table to grow when it may not. */
    public static TableMetadata of(TableMetadata table, Schema rows, boolean mayGrow) {
        MergedColumns merge = new MergedColumns(mayGrow, mayGrow && table.isEnabled("delta.enableTypeWidening"));
        Schema merged = new Schema(merge.fields(table.columns().fields(), rows.fields(), List.of()));
        if (merged.equals(table.columns())) {
            return table;
        }
        ColumnAlteration alteration = new ColumnAlteration(
                merged,
                table.partitionColumns(),
                Set.of(ColumnAlteration.Effect.ADD),
                path -> merge.added.contains(path) ? null : path.get(path.size() - 1));
        return ColumnLineage.altered(table, alteration, NewMetadata.notesOf(table));
    }

    private List<Field> fields(List<Field> own, List<Field> given, List<String> parent) {
        List<Field> merged = new ArrayList<>(own);
        for (Field field : given) {
            int index = Widening.indexOf(own, field.name());
            List<String> path = SchemaEdits.below(
                    parent, index < 0 ? field.name() : own.get(index).name());
            if (index >= 0) {
                Field old = own.get(index);
                merged.set(
                        index,
                        new Field(old.name(), type(old.type(), field.type(), path), old.nullable(), old.limit()));
            } else if (mayGrow) {
                merged.add(new Field(field.name(), field.type(), true, field.limit()));
                added.add(path);
            } else {
                throw new SinterException(
                        "42KDG",
                        "The Delta table has no column " + Names.quote(path) + ". Set the option mergeSchema to add"
                                + " it, or overwrite the table with the option overwriteSchema");
            }
        }
        return merged;
    }

    private DataType type(DataType own, DataType given, List<String> path) {
        if (own instanceof StructType struct && given instanceof StructType other) {
            return new StructType(fields(struct.fieldList(), other.fieldList(), path));
        } else if (own instanceof ArrayType array && given instanceof ArrayType other) {
            return new ArrayType(type(array.element(), other.element(), SchemaEdits.below(path, "element")));
        } else if (own instanceof MapType map && given instanceof MapType other) {
            return new MapType(
                    type(map.key(), other.key(), SchemaEdits.below(path, "key")),
                    type(map.value(), other.value(), SchemaEdits.below(path, "value")));
        } else if (own.equals(given) || given == AtomicType.NULL || ColumnLineage.widens(given, own)) {
            return own;
        } else if (mayWiden && own.isIntegral() == given.isIntegral() && ColumnLineage.widens(own, given)) {
            return given;
        }
        throw new SinterException(
                        "22005",
                        "The column " + Names.quote(path) + " of the Delta table is " + own.sql()
                                + ", and the rows have " + given.sql()
                                + ". Cast them, or overwrite the table with the option overwriteSchema")
                .named("DELTA_FAILED_TO_MERGE_FIELDS");
    }
}
