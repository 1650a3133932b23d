package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.coercion.Widening;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.SqlPrinter;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the CREATE statement of a lasting table or view, laid out as Spark's. A table of Hive's keeps Hive's clauses. */
final class CreateStatement {
    private final CatalogEntry entry;
    private final TableDefinition definition;
    private final TableStorage.@Nullable HiveClasses hive;
    private final StringBuilder text = new StringBuilder();

    CreateStatement(CatalogEntry entry) {
        this.entry = entry;
        this.definition = entry.definition();
        this.hive = definition.storage().hive();
    }

    String text() {
        String name = DefinitionText.name(entry.id().schema()) + "." + DefinitionText.name(Names.key(entry.name()));
        if (entry.table() == null) {
            view(name);
        } else if (hive == null) {
            table(Catalog.NAME + "." + name, entry.table().partitionColumns());
        } else {
            hiveTable(name, entry.table().partitionColumns(), hive);
        }
        return text.toString();
    }

    private void view(String name) {
        List<String> columns = new ArrayList<>();
        for (Field field : entry.schema().fields()) {
            columns.add(DefinitionText.name(field.name()) + commentOn(List.of(field.name())));
        }
        list("CREATE VIEW " + name, columns);
        comment();
        properties("TBLPROPERTIES", definition.properties());
        line("WITH SCHEMA COMPENSATION");
        line("AS " + definition.viewText());
    }

    private void table(String name, List<String> partitionColumns) {
        elements("CREATE TABLE " + name, entry.schema().fields());
        line("USING " + definition.storage().shownProvider());
        properties("OPTIONS", definition.storage().options());
        partitionedBy(
                definition.layout().hasTransforms()
                        ? definition.layout()
                        : TableLayout.partitionedBy(partitionColumns));
        grouping();
        comment();
        locationAndProperties();
    }

    private void hiveTable(String name, List<String> partitionColumns, TableStorage.HiveClasses classes) {
        boolean typed = !definition.layout().hasTransforms();
        List<Field> stored = new ArrayList<>(entry.schema().fields());
        List<String> partitioning = new ArrayList<>();
        for (String column : typed ? partitionColumns : List.<String>of()) {
            partitioning.add(column(stored.remove(Widening.indexOf(stored, column))));
        }
        elements("CREATE " + (givenLocation() == null ? "" : "EXTERNAL ") + "TABLE " + name, stored);
        comment();
        if (!typed) {
            partitionedBy(definition.layout());
        } else if (!partitioning.isEmpty()) {
            line("PARTITIONED BY (" + String.join(", ", partitioning) + ")");
        }
        grouping();
        line("ROW FORMAT SERDE " + SqlPrinter.literal(classes.serde()));
        properties("WITH SERDEPROPERTIES", definition.storage().options());
        line("STORED AS");
        line("  INPUTFORMAT " + SqlPrinter.literal(classes.inputFormat()));
        line("  OUTPUTFORMAT " + SqlPrinter.literal(classes.outputFormat()));
        locationAndProperties();
    }

    private void elements(String head, List<Field> columns) {
        List<String> elements = new ArrayList<>();
        columns.forEach(field -> elements.add(column(field)));
        for (TableDefinition.Constraint constraint : definition.constraints()) {
            String label =
                    constraint.name() == null ? "" : "CONSTRAINT " + DefinitionText.name(constraint.name()) + " ";
            elements.add(label + constraint.sql());
        }
        list(head, elements);
    }

    private String column(Field field) {
        List<String> path = List.of(field.name());
        String sql = definition.notes().defaultOf(field.name());
        String type = field.limit() == null
                ? type(field.type(), path)
                : field.limit().sql().toUpperCase(Locale.ROOT) + collation();
        return DefinitionText.name(field.name()) + " " + type + (field.nullable() ? "" : " NOT NULL")
                + (sql == null ? "" : " DEFAULT " + sql) + commentOn(path);
    }

    private String type(DataType type, List<String> path) {
        if (type instanceof StructType struct) {
            StringJoiner fields = new StringJoiner(", ", "STRUCT<", ">");
            for (Field field : struct.fieldList()) {
                fields.add(DefinitionText.name(field.name()) + ": " + part(field.type(), path, field.name()));
            }
            return fields.toString();
        }
        if (type instanceof ArrayType array) {
            return "ARRAY<" + part(array.element(), path, "element") + ">";
        }
        if (type instanceof MapType map) {
            return "MAP<" + part(map.key(), path, "key") + ", " + part(map.value(), path, "value") + ">";
        }
        return type.sql().toUpperCase(Locale.ROOT) + (type == AtomicType.STRING ? collation() : "");
    }

    private String part(DataType type, List<String> parent, String name) {
        List<String> path = LogicalPlan.concat(parent, List.of(name));
        return type(type, path) + commentOn(path);
    }

    private String collation() {
        return hive == null ? " COLLATE UTF8_BINARY" : "";
    }

    private String commentOn(List<String> path) {
        String comment = definition.notes().comment(path);
        return comment == null ? "" : " COMMENT " + SqlPrinter.literal(comment);
    }

    private void partitionedBy(TableLayout layout) {
        if (!layout.partitioning().isEmpty()) {
            line(layout.partitioning().stream()
                    .map(DefinitionText::partitionField)
                    .collect(Collectors.joining(", ", "PARTITIONED BY (", ")")));
        }
    }

    private void grouping() {
        TableLayout layout = definition.layout();
        if (!layout.clustering().isEmpty()) {
            line("CLUSTER BY " + DefinitionText.names(layout.clustering()));
        }
        TableLayout.Buckets buckets = layout.buckets();
        if (buckets != null) {
            line("CLUSTERED BY " + DefinitionText.names(buckets.columns()));
            if (!buckets.sortColumns().isEmpty()) {
                line("SORTED BY " + DefinitionText.names(buckets.sortColumns()));
            }
            line("INTO " + buckets.count() + " BUCKETS");
        }
        if (layout.skew() != null) {
            line(layout.skew());
        }
    }

    private void comment() {
        if (definition.comment() != null) {
            line("COMMENT " + SqlPrinter.literal(definition.comment()));
        }
    }

    private void locationAndProperties() {
        String location = givenLocation();
        if (location != null) {
            // In a URI, a percent sign would begin an escape.
            line("LOCATION " + SqlPrinter.literal(location.contains("%") ? location : DefinitionText.uri(location)));
        }
        properties("TBLPROPERTIES", definition.properties());
    }

    private void properties(String head, Map<String, String> properties) {
        List<String> pairs = new ArrayList<>();
        DefinitionText.redacted(properties)
                .forEach((key, value) -> pairs.add(SqlPrinter.literal(key) + " = " + SqlPrinter.literal(value)));
        if (!pairs.isEmpty()) {
            list(head, pairs);
        }
    }

    private void list(String head, List<String> items) {
        line(head + " (\n  " + String.join(",\n  ", items) + ")");
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private @Nullable String givenLocation() {
        return definition.storage().managed() ? null : definition.storage().location();
    }
}
