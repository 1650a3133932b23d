package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.spark.commit.Folders;
import dev.sinter.spark.commit.Recovery;
import dev.sinter.spark.query.SparkQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.execution.command.CommandUtils;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.util.PartitioningUtils;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Replaces rows of a table of files in Spark's catalog. Spark inserts them into a twin of the table, which gives them
 * its format, buckets and partitions. The twin's files then change places with the table's.
 */
final class InsertOverwrite {
    private final SparkQuery query;
    private final StoredTables tables;
    private final CatalogTable table;
    private final Overwrite overwrite;
    private final Overwrite.Target target;

    /** The partition values to which the overwrite is confined, as the catalog spells them. */
    private final Map<String, String> fixed = new HashMap<>();

    /** An empty text among the {@code values} stands for NULL, as it does in the catalog. */
    InsertOverwrite(SparkQuery query, CatalogTable table, Map<String, String> values, Overwrite overwrite)
            throws IOException {
        this.query = query;
        this.table = table;
        this.overwrite = overwrite;
        tables = new StoredTables(query.spark().sessionState().catalog());
        Path location = new Path(table.location());
        target = overwrite.in(
                location, location.getFileSystem(query.spark().sessionState().newHadoopConf()));
        Map<String, String> given = new HashMap<>(values);
        given.values().removeIf(String::isEmpty);
        values.keySet().forEach(column -> fixed.put(column, ExternalCatalogUtils.DEFAULT_PARTITION_NAME()));
        fixed.putAll(CollectionConverters.asJava(PartitioningUtils.normalizePartitionSpec(
                StoredTables.map(given),
                table.partitionSchema(),
                table.qualifiedName(),
                query.spark().sessionState().conf().resolver())));
    }

    /** Has {@code insert} add the rows to the table of the name that it is given. */
    void run(boolean dynamicAsked, Consumer<String> insert) throws IOException, InterruptedException {
        List<CatalogTablePartition> added = new ArrayList<>();
        overwrite.onFailureLast(() -> dropEmpty(added));
        Recovery.settle(query.spark(), table);
        Set<Path> scope = scope(tables.partitions(table, fixed));
        Set<Path> known = Folders.dataFiles(target.files(), scope);
        overwrite.refresh(table);
        List<CatalogTablePartition> staged = stage(insert);

        List<CatalogTablePartition> present = tables.partitions(table, fixed);
        Map<Object, CatalogTablePartition> unwritten = new HashMap<>();
        present.forEach(partition -> unwritten.put(partition.spec(), partition));
        Map<CatalogTablePartition, CatalogTablePartition> rewritten = new HashMap<>();
        Map<Path, Path> folders = new HashMap<>();
        for (CatalogTablePartition partition : staged) {
            CatalogTablePartition old = unwritten.remove(partition.spec());
            Path folder = old == null ? target.placeOf(folderOf(partition)) : folderOf(old);
            folders.put(folderOf(partition), folder);
            if (old != null) {
                rewritten.put(old, StoredTables.located(partition, folder));
                continue;
            }
            added.add(StoredTables.located(partition, folder));
            if (!Folders.isWithin(folder, scope)) {
                // Files that lie there without a partition would become rows.
                known.addAll(Folders.dataFiles(target.files(), List.of(folder)));
            }
        }
        for (Path file : target.stagedFiles()) {
            folders.computeIfAbsent(file.getParent(), target::placeOf);
        }
        Set<Path> replaced = new HashSet<>(folders.values());
        if (fixed.size() == table.partitionColumnNames().size() || !(dynamicAsked || isAlwaysDynamic())) {
            replaced.addAll(scope(present));
            overwrite.afterCommit(() -> dropEmpty(List.copyOf(unwritten.values())));
        }

        overwrite.beginSwitch();
        target.move(replaced, known, folder -> Objects.requireNonNull(folders.get(folder)));
        tables.addPartitions(table.identifier(), added);
        if (DDLUtils.isHiveTable(table)) {
            // A partition of Hive's has its own format and columns, which the table's may have left behind.
            overwrite.onFailure(() -> tables.alterPartitions(table.identifier(), List.copyOf(rewritten.keySet())));
            tables.alterPartitions(table.identifier(), List.copyOf(rewritten.values()));
        }
        overwrite.afterCommit(() -> CommandUtils.updateTableStats(query.spark(), table));
        overwrite.commit();
    }

    private List<CatalogTablePartition> stage(Consumer<String> insert) {
        TableIdentifier twin = StoredTables.beside(table.identifier(), "new");
        query.onClose(() -> tables.dropIfExists(twin));
        tables.createLike(table, twin, target.staging());
        insert.accept(twin.quotedString());
        return tables.partitions(tables.definition(twin), Map.of());
    }

    /** As in Spark, whatever the session says. */
    private boolean isAlwaysDynamic() {
        return DDLUtils.isHiveTable(table)
                || CollectionConverters.asJava(table.storage().properties()).entrySet().stream()
                        .anyMatch(option -> option.getKey().equalsIgnoreCase("partitionOverwriteMode")
                                && option.getValue().equalsIgnoreCase("dynamic"));
    }

    /** The folders with all the rows that have the fixed values. */
    private Set<Path> scope(List<CatalogTablePartition> partitions) throws IOException {
        Set<Path> folders = new HashSet<>();
        if (fixed.isEmpty()) {
            folders.add(target.folder());
        } else if (!StoredTables.listsPartitions(table)) {
            for (Path file : Folders.dataFiles(target.files(), List.of(target.folder()))) {
                if (hasFixedValues(file)) {
                    folders.add(file.getParent());
                }
            }
        }
        for (CatalogTablePartition partition : partitions) {
            Path folder = folderOf(partition);
            if (!Folders.isWithin(folder, folders)) {
                folders.add(folder);
            }
        }
        return folders;
    }

    private boolean hasFixedValues(Path file) {
        Set<String> names = new HashSet<>();
        for (Path above = file.getParent(); above.depth() > target.folder().depth(); above = above.getParent()) {
            names.add(above.getName());
        }
        return fixed.entrySet().stream()
                .allMatch(value ->
                        names.contains(ExternalCatalogUtils.getPartitionPathString(value.getKey(), value.getValue())));
    }

    private Path folderOf(CatalogTablePartition partition) {
        try {
            return target.files().makeQualified(new Path(partition.location()));
        } catch (IllegalArgumentException elsewhere) {
            throw SinterException.unsupported("overwriting " + table.qualifiedName() + ", whose partition at "
                    + partition.location() + " is on another file system; confine the overwrite with PARTITION");
        }
    }

    /** Another writer may have put rows in one meanwhile. */
    private void dropEmpty(List<CatalogTablePartition> partitions) throws IOException {
        for (CatalogTablePartition partition : partitions) {
            Path folder = folderOf(partition);
            if (Folders.dataFiles(target.files(), List.of(folder)).isEmpty()) {
                tables.dropPartition(table.identifier(), partition);
                target.deleteWhileEmpty(folder);
            }
        }
    }
}
