package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Walks the types of a log's schema. A path enters an array by {@code element}, and a map by {@code key} or {@code value}. */
final class SchemaEdits {
    private SchemaEdits() {}

    static List<DeltaType> partsOf(DeltaType type) {
        if (type instanceof DeltaType.Struct struct) {
            return struct.fields().stream().map(DeltaField::type).toList();
        } else if (type instanceof DeltaType.MapOf map) {
            return List.of(map.key(), map.value());
        }
        return type instanceof DeltaType.ListOf list ? List.of(list.element()) : List.of();
    }

    /** Refuses to write or reshape a field for which Spark has noted a length that is not that of a whole column. */
    static void refuseInnerLimits(List<String> path, DeltaField field) {
        if (field.metadata().get(DeltaField.DECLARED_TEXT) instanceof String declared
                && (path.size() > 1 || !(field.type() instanceof DeltaType.Flat))) {
            throw SinterException.unsupported("changing " + Names.quote(path) + " of a Delta table, which is "
                    + declared + "; only a whole column can limit the length of its text");
        }
    }

    static List<String> below(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return longer;
    }

    /** The columns with every field edited, each before those within it. The edit gets the field's path. */
    static DeltaType.Struct mapFields(DeltaType.Struct columns, BiFunction<List<String>, DeltaField, DeltaField> edit) {
        return (DeltaType.Struct) map(columns, List.of(), edit);
    }

    private static DeltaType map(
            DeltaType type, List<String> path, BiFunction<List<String>, DeltaField, DeltaField> edit) {
        if (type instanceof DeltaType.Struct struct) {
            List<DeltaField> fields = new ArrayList<>();
            for (DeltaField field : struct.fields()) {
                List<String> inner = below(path, field.name());
                DeltaField edited = edit.apply(inner, field);
                fields.add(new DeltaField(
                        edited.name(), map(edited.type(), inner, edit), edited.nullable(), edited.metadata()));
            }
            return new DeltaType.Struct(fields);
        } else if (type instanceof DeltaType.MapOf map) {
            return new DeltaType.MapOf(
                    map(map.key(), below(path, "key"), edit),
                    map(map.value(), below(path, "value"), edit),
                    map.valueContainsNull());
        }
        return type instanceof DeltaType.ListOf list
                ? new DeltaType.ListOf(map(list.element(), below(path, "element"), edit), list.containsNull())
                : type;
    }
}
