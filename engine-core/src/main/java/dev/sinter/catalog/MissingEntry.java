package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.catalog.EntryName.Lifetime;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;

/** Says why a name means no table or view. */
final class MissingEntry {
    private MissingEntry() {}

    static SinterException error(Catalog catalog, List<String> name, List<String> others) {
        EntryName place = catalog.locate(name);
        if (name.size() == 2
                && name.get(0).matches("(?i)csv|json|parquet|orc|text|avro|xml|delta|iceberg|hudi")
                && !catalog.isInOwnSchema(name)) {
            return SinterException.unsupported("a file's path as a table's name, outside FROM");
        }
        String missing = "The table or view " + Names.quote(name) + " does not exist";
        if (place == null) {
            return catalog.external() != null
                    ? absent(name, missing)
                    : new SinterException(
                                    "42K05",
                                    missing + ": the one catalog is " + Catalog.NAME + ", and schemas do not nest")
                            .named("REQUIRES_SINGLE_PART_NAMESPACE");
        }
        List<String> known = new ArrayList<>(others);
        for (CatalogEntry entry : catalog.entries()) {
            EntryName id = entry.id();
            if (id.schema().equals(place.schema()) || (name.size() == 1 && id.lifetime() == Lifetime.TEMPORARY)) {
                known.add(id.name());
            } else if (id.name().equalsIgnoreCase(place.name()) && !id.schema().isEmpty()) {
                String elsewhere = Names.quote(List.of(id.schema(), id.name()));
                return absent(name, missing + ". Did you mean " + elsewhere + "?");
            }
        }
        return absent(name, missing + Names.suggest(place.name(), known));
    }

    private static SinterException absent(List<String> name, String reason) {
        return new SinterException("42P01", reason).named("TABLE_OR_VIEW_NOT_FOUND", "relationName", Names.quote(name));
    }
}
