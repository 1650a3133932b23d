package dev.sinter;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Listing;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.function.FunctionHelp;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Describes what a catalog holds in the records that {@link SessionCatalog} gives. */
final class CatalogDescriptions {
    private CatalogDescriptions() {}

    static DatabaseInfo database(SchemaDefinition schema) {
        return new DatabaseInfo(
                schema.name(), Catalog.NAME, Objects.requireNonNullElse(schema.comment(), ""), schema.locationUri());
    }

    static TableInfo table(Listing table) {
        CatalogEntry entry = table.entry();
        String type = table.temporary()
                ? "TEMPORARY"
                : table.view()
                        ? "VIEW"
                        : entry != null
                                        && (entry.ownRows() != null
                                                || entry.definition().storage().managed())
                                ? "MANAGED"
                                : "EXTERNAL";
        return new TableInfo(
                Names.key(table.name()),
                table.temporary() ? null : Catalog.NAME,
                table.schema().isEmpty() ? new String[0] : new String[] {table.schema()},
                table.definition().comment(),
                type,
                table.temporary());
    }

    /** Only the external catalog's list says whether one of its entries is a view. */
    static TableInfo table(CatalogEntry entry, Catalog catalog) {
        String schema = entry.id().schema();
        if (entry.externalName() != null && (schema.isEmpty() || catalog.hasSchema(schema))) {
            for (Listing listed : Listing.of(catalog, List.of(schema))) {
                if (listed.name().equalsIgnoreCase(entry.name())) {
                    return table(listed);
                }
            }
        }
        return table(new Listing(schema, entry.name(), entry.view() != null, entry));
    }

    static List<ColumnInfo> columns(CatalogEntry entry) {
        List<String> partitions =
                entry.table() == null ? List.of() : entry.table().partitionColumns();
        TableLayout layout = entry.definition().layout();
        TableLayout.Buckets buckets = layout.buckets();
        List<ColumnInfo> columns = new ArrayList<>();
        for (Field field : entry.schema().fields()) {
            columns.add(new ColumnInfo(
                    field.name(),
                    entry.definition().notes().comment(List.of(field.name())),
                    field.type().sql(),
                    field.nullable(),
                    isAmong(field, partitions),
                    buckets != null && isAmong(field, buckets.columns()),
                    isAmong(field, layout.clustering())));
        }
        return columns;
    }

    private static boolean isAmong(Field column, List<String> names) {
        return names.stream().anyMatch(column.name()::equalsIgnoreCase);
    }

    static FunctionInfo function(Routine routine) {
        EntryName id = routine.id();
        String comment = routine.characteristics().comment();
        return id.isTemporary()
                ? new FunctionInfo(id.name(), null, null, comment, null, true)
                : new FunctionInfo(id.name(), Catalog.NAME, new String[] {id.schema()}, comment, null, false);
    }

    /** A built-in function, or one that the application registered. */
    static FunctionInfo function(String name, FunctionRegistry functions) {
        FunctionHelp help = FunctionHelp.of(name, functions);
        return new FunctionInfo(help.name(), null, null, help.description(), null, true);
    }
}
