package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.catalog.TableStorage;
import dev.sinter.catalog.View;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.Locations;
import dev.sinter.table.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What DESCRIBE EXTENDED and SHOW TABLE EXTENDED say of a table or a view, under Spark's labels and in its order. */
final class EntryDetails {
    private final CatalogEntry entry;
    private final TableDefinition definition;
    private final ZoneId zone;
    private final @Nullable Path ownFolder;
    private final Map<String, String> details = new LinkedHashMap<>();

    private EntryDetails(CatalogEntry entry, Environment session) {
        this.entry = entry;
        this.definition = entry.definition();
        this.zone = session.settings().timeZone();
        Database database = session.database();
        Table table = entry.table();
        this.ownFolder = database == null || table == null ? null : database.folderOf(table);
    }

    static Map<String, String> ofEntry(CatalogEntry entry, Environment session) {
        EntryDetails all = new EntryDetails(entry, session);
        all.addEntry();
        return all.details;
    }

    static Map<String, String> ofStorage(CatalogEntry entry, Environment session) {
        EntryDetails all = new EntryDetails(entry, session);
        all.addBuckets();
        all.addStorage(entry.definition().storage().location());
        return all.details;
    }

    static Map<String, String> ofPartition(
            CatalogEntry entry, Partitions partitions, List<Literal> partition, Environment session) {
        EntryDetails all = new EntryDetails(entry, session);
        all.add("Partition Values", partitions.describe(partition));
        Path folder = partitions.folder(partition);
        all.addStorage(folder == null ? null : Locations.text(folder));
        all.addTimes();
        return all.details;
    }

    private void addEntry() {
        add("Catalog", entry.temporary() ? null : Catalog.NAME);
        add("Database", entry.id().schema().isEmpty() ? null : entry.id().schema());
        add("Table", entry.name());
        addTimes();
        add("Created By", "Sinter");
        TableStorage storage = definition.storage();
        View view = entry.view();
        boolean isView = entry.isCalledView();
        add("Type", isView ? "VIEW" : storage.location() == null || storage.managed() ? "MANAGED" : "EXTERNAL");
        add("Provider", isView ? null : ownFolder != null ? "delta" : storage.shownProvider());
        addBuckets();
        add("Comment", definition.comment());
        if (view != null) {
            add("View Text", definition.viewText());
            add("View Original Text", entry.temporary() ? null : definition.viewText());
            add("View Schema Mode", "COMPENSATION");
            add("View Catalog and Namespace", Catalog.NAME + "." + DefinitionText.name(view.currentSchema()));
            add("View Query Output Columns", DefinitionText.quotedNames(view.queryColumns()));
        }
        addAll("Table Properties", DefinitionText.properties(definition));
        addStorage(ownFolder == null ? storage.location() : Locations.text(ownFolder));
        if (entry.table() != null && !entry.table().partitionColumns().isEmpty()) {
            add("Partition Provider", "Catalog");
        }
    }

    private void addTimes() {
        Instant created = definition.created();
        DateTimeFormatter format = DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);
        add("Created Time", created == null ? "UNKNOWN" : format.format(created.atZone(zone)));
        add("Last Access", "UNKNOWN");
    }

    private void addBuckets() {
        TableLayout.Buckets buckets = definition.layout().buckets();
        if (buckets != null) {
            add("Num Buckets", String.valueOf(buckets.count()));
            add("Bucket Columns", DefinitionText.quotedNames(buckets.columns()));
            add("Sort Columns", DefinitionText.quotedNames(buckets.sortColumns()));
        }
    }

    private void addStorage(@Nullable String location) {
        add("Location", location == null ? null : DefinitionText.uri(location));
        TableStorage.HiveClasses hive = definition.storage().hive();
        if (hive != null) {
            add("Serde Library", hive.serde());
            add("InputFormat", hive.inputFormat());
            add("OutputFormat", hive.outputFormat());
        }
        addAll(
                "Storage Properties",
                DefinitionText.redacted(definition.storage().options()));
    }

    private void addAll(String label, Map<String, String> properties) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        properties.forEach((key, value) -> text.add(key + "=" + value));
        add(label, properties.isEmpty() ? null : text.toString());
    }

    private void add(String label, @Nullable String value) {
        if (value != null) {
            details.put(label, value);
        }
    }
}
