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

    /** In lower case. */
    List<String> schemas();

    /** One of the {@link #schemas}. */
    SchemaDefinition schema(String name);

    /** Adds a schema unless its name is taken, and says whether it did. */
    boolean createSchema(SchemaDefinition schema);

    /** The schema in which a name without one is looked up. */
    String currentSchema();

    /** What is in one of the {@link #schemas} or in {@code global_temp}, or with the empty name what is temporary. */
    List<Listing> list(String schema);
}
