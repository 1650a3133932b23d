package dev.sinter.catalog;

import dev.sinter.table.Table;
import java.util.List;

/** Another engine's tables and views, which queries can read by the names that a {@link Catalog} lacks. */
public interface ExternalCatalog {
    /** The name with all its qualifiers, whether or not it exists. This is quick. */
    List<String> fullName(List<String> name);

    boolean has(List<String> name);

    /** The table or view of a {@link #fullName} that exists. */
    Table open(List<String> fullName);

    List<String> schemas();

    /** The schema in which a name without one is looked up. */
    String currentSchema();

    /** What is in one of the {@link #schemas}, or with the empty name what is temporary. */
    List<Listing> list(String schema);
}
