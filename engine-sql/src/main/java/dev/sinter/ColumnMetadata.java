package dev.sinter;

import dev.sinter.expression.Attribute;
import dev.sinter.result.RowCursor;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.util.HashMap;
import java.util.Map;

/** The metadata that the application gave to columns. A query has no use for it, so it is kept beside the plan. */
final class ColumnMetadata {
    private ColumnMetadata() {}

    static DataFrame with(DataFrame frame, String name, Metadata metadata) {
        return with(frame, RowCursor.schemaOf(frame.plan).indexOf(name), metadata);
    }

    static DataFrame with(DataFrame frame, int position, Metadata metadata) {
        Attribute column = frame.plan.output().get(position);
        return new DataFrame(frame.session, frame.plan, frame.lineage.annotated(Map.of(column, metadata)));
    }

    /** As {@link #of}, for files, whose partition columns come last and need not be in the schema. */
    static DataFrame byName(DataFrame frame, StructType schema) {
        Map<Attribute, Metadata> given = new HashMap<>();
        for (StructField field : schema.fields()) {
            if (!field.metadata().isEmpty()) {
                frame.plan.output().stream()
                        .filter(column -> column.name().equalsIgnoreCase(field.name()))
                        .forEach(column -> given.put(column, field.metadata()));
            }
        }
        return given.isEmpty() ? frame : new DataFrame(frame.session, frame.plan, frame.lineage.annotated(given));
    }

    /** A Dataset that has a schema's columns, with their metadata. */
    static DataFrame of(DataFrame frame, StructType schema) {
        Map<Attribute, Metadata> given = new HashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            Metadata metadata = schema.apply(i).metadata();
            if (!metadata.isEmpty()) {
                given.put(frame.plan.output().get(i), metadata);
            }
        }
        return given.isEmpty() ? frame : new DataFrame(frame.session, frame.plan, frame.lineage.annotated(given));
    }
}
