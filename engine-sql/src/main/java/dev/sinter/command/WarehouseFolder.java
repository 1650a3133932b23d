package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DatabaseFolders;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Locations;
import dev.sinter.files.access.TableFormats;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The folder {@code spark.sql.warehouse.dir}, in which tables that name a format and no path lie, as in Spark. */
final class WarehouseFolder {
    static final String KEY = "spark.sql.warehouse.dir";

    private WarehouseFolder() {}

    /** A session on Spark leaves the warehouse to Spark. */
    static boolean isSet(Environment session) {
        return session.keys().get(KEY) != null && session.catalog().external() == null;
    }

    /**
     * The folder for a new table: one that holds nothing, or that of the table which it replaces.
     *
     * @param written the format of the rows that are about to replace all that the folder holds, or null if there are none
     */
    static String folderFor(NewEntry target, @Nullable String written, Environment session) {
        Catalog catalog = session.catalog();
        EntryName id = target.id(catalog);
        CatalogEntry old = catalog.find(id);
        String replaced = managedFolder(old);
        if (old != null
                && replaced != null
                && DataSource.of(old.definition()).formatOrDefault().equals(written)) {
            return replaced;
        }
        if (!id.name().matches("\\w+")) {
            throw target.name()
                    .error(
                            "42602",
                            "A table in the warehouse has only letters, digits and underscores in"
                                    + " its name, unlike " + target.name())
                    .named("INVALID_SCHEMA_OR_RELATION_NAME");
        }
        String name = Names.key(id.name());
        Path folder = folderOf(catalog.getSchema(id.schema()), session).resolve(name);
        // A table that was renamed has kept its folder.
        for (int number = 2; isOwned(Locations.text(folder), catalog); number++) {
            folder = folder.resolveSibling(name + "-" + number);
        }
        FileAccess.of(session.settings()).check(folder);
        DatabaseFolders.checkOutside(folder);
        // As in Delta Lake, a job that runs again adds a version to the table that it left, which loses nothing.
        if ("delta".equals(written)
                && target.ifTaken() == NewEntry.IfTaken.REPLACE
                && TableFormats.isDelta(folder, FileAccess.of(session.settings()))) {
            return Locations.text(folder);
        }
        try {
            if (Disk.exists(folder)
                    && !(Disk.isFolder(folder) && Disk.entries(folder).isEmpty())) {
                throw target.name()
                        .error(
                                "42710",
                                "Cannot create " + target.name() + " in the warehouse: " + folder
                                        + " already exists. Delete it, or give it as the table's LOCATION")
                        .named("LOCATION_ALREADY_EXISTS");
            }
        } catch (IOException e) {
            throw Disk.failure(folder, e);
        }
        return Locations.text(folder);
    }

    private static Path folderOf(SchemaDefinition schema, Environment session) {
        if (schema.location() != null) {
            return Locations.parse(schema.location());
        }
        Path root = Locations.parse(Objects.requireNonNull(session.keys().get(KEY)));
        return schema.name().equals(Catalog.DEFAULT_SCHEMA) ? root : root.resolve(schema.name() + ".db");
    }

    /** Deletes an entry's files when a statement that drops or replaces it has ended, if they were the warehouse's. */
    static void release(
            @Nullable CatalogEntry entry, Environment session, Cancellation cancellation, Transaction transaction) {
        String location = managedFolder(entry);
        if (location == null) {
            return;
        }
        Transaction.refuseIfOpen(cancellation, "Deleting the files of a table in the warehouse");
        Path folder = Locations.parse(location);
        FileAccess.of(session.settings()).check(folder);
        transaction.onEnd(() -> {
            try {
                if (!isOwned(location, session.catalog())) {
                    new Disk().delete(folder);
                    session.catalog().watches().written(folder);
                }
            } catch (IOException e) {
                // The table is gone all the same.
                System.getLogger("dev.sinter.files").log(System.Logger.Level.WARNING, "Cannot delete " + folder, e);
            }
        });
    }

    private static boolean isOwned(String folder, Catalog catalog) {
        return catalog.entries().stream().anyMatch(entry -> folder.equals(managedFolder(entry)));
    }

    private static @Nullable String managedFolder(@Nullable CatalogEntry entry) {
        TableStorage storage =
                entry == null ? TableStorage.NONE : entry.definition().storage();
        return storage.managed() ? storage.location() : null;
    }
}
