package dev.sinter;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.result.RowCursor;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The metadata that the application gave to columns. A query has no use for it, so it is kept beside the plan. */
final class ColumnMetadata {
    private ColumnMetadata() {}

    static DataFrame with(DataFrame frame, String name, Metadata metadata) {
        Attribute column =
                frame.plan.output().get(RowCursor.schemaOf(frame.plan).indexOf(name));
        return new DataFrame(frame.session, frame.plan, frame.lineage.annotated(Map.of(column, metadata)));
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

    /** A Dataset's schema with that metadata, which follows a column through its renamings. */
    static StructType addTo(StructType schema, Dataset<?> rows) {
        Map<Attribute, Metadata> given = rows.lineage.metadata();
        Map<Expression, Expression> definitions = new HashMap<>();
        rows.plan.forEach(operator -> {
            for (Expression item : operator.expressions()) {
                if (item instanceof Alias alias && !alias.toAttribute().equals(alias.unaliased())) {
                    definitions.put(alias.toAttribute(), alias.unaliased());
                }
            }
        });
        StructField[] fields = schema.fields();
        for (int i = 0; i < fields.length; i++) {
            Expression source = rows.plan.output().get(i);
            while (source instanceof Attribute column && !given.containsKey(column)) {
                source = definitions.get(column);
            }
            if (source instanceof Attribute column) {
                fields[i] = new StructField(
                        fields[i].name(),
                        fields[i].dataType(),
                        fields[i].nullable(),
                        Objects.requireNonNull(given.get(column)));
            }
        }
        return new StructType(fields);
    }
}
