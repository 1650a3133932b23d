package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A table or view in a list of them.
 *
 * @param schema empty or {@code global_temp} if it is temporary
 * @param entry null if it belongs to the {@link ExternalCatalog}
 */
public record Listing(
        String schema, String name, boolean view, @Nullable CatalogEntry entry) {
    /** The catalog's own schemas and the external ones, in order. */
    public static List<String> schemas(Catalog catalog) {
        Set<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        catalog.schemas().forEach(schema -> all.add(schema.name()));
        ExternalCatalog external = catalog.external();
        if (external != null) {
            all.addAll(external.schemas());
        }
        return List.copyOf(all);
    }

    /** What can be named without a schema, with the temporary views last. */
    public static List<Listing> unqualified(Catalog catalog) {
        String own = catalog.currentSchema();
        String behind = catalog.externalSchema();
        if (behind.equalsIgnoreCase(own)) {
            return of(catalog, List.of(own, ""));
        }
        List<Listing> all = of(catalog, List.of(own, behind, ""));
        all.removeIf(table -> table.entry() == null && table.schema().equals(own));
        return all;
    }

    /** What each of these schemas holds, by name. An entry hides an external table of its name. */
    public static List<Listing> of(Catalog catalog, List<String> schemas) {
        List<Listing> all = new ArrayList<>();
        ExternalCatalog external = catalog.external();
        for (String schema : schemas) {
            Map<String, Listing> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (Listing table : external == null ? List.<Listing>of() : external.list(schema)) {
                byName.put(table.name(), table);
            }
            for (CatalogEntry entry : catalog.entriesIn(schema)) {
                boolean view = entry.temporary() || entry.view() != null;
                byName.put(entry.name(), new Listing(schema, entry.name(), view, entry));
            }
            all.addAll(byName.values());
        }
        return all;
    }

    public boolean temporary() {
        return schema.isEmpty() || schema.equals(Catalog.GLOBAL_TEMP);
    }

    /** What was declared of it, which is not known of an external table. */
    public TableDefinition definition() {
        return entry == null ? TableDefinition.NONE : entry.definition();
    }

    /** None for an external table that no query could read, so that it does not spoil a list of the others. */
    public List<Field> columns(Catalog catalog) {
        if (entry != null) {
            return entry.schema().fields();
        }
        try {
            List<String> full = schema.isEmpty()
                    ? List.of(name)
                    : temporary() ? List.of(schema, name) : List.of(Catalog.NAME, schema, name);
            return Objects.requireNonNull(catalog.external())
                    .open(full)
                    .schema()
                    .fields();
        } catch (SinterException e) {
            if (e.sqlState().equals("0A000") || e.sqlState().startsWith("42")) {
                return List.of();
            }
            throw e;
        }
    }
}
