package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.spark.commit.Folders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The definitions of the tables and partitions in Spark's own catalog. */
record StoredTables(SessionCatalog catalog) {
    /** Leaves room for a suffix within the 128 characters of Hive's names. */
    private static final int LONGEST_STEM = 80;

    /** An unused name beside a table's, such as {@code sales_new_1f3a...}. */
    static TableIdentifier beside(TableIdentifier table, String role) {
        String stem = table.table().substring(0, Math.min(table.table().length(), LONGEST_STEM));
        String name = stem + "_" + role + "_" + UUID.randomUUID().toString().replace("-", "");
        return new TableIdentifier(name, table.database(), table.catalog());
    }

    CatalogTable definition(TableIdentifier name) {
        try {
            return catalog.getTableRawMetadata(name);
        } catch (NoSuchNamespaceException | NoSuchTableException e) {
            throw new SinterException("42P01", "There is no table " + name.unquotedString(), e);
        }
    }

    static boolean listsPartitions(CatalogTable table) {
        return !table.partitionColumnNames().isEmpty() && table.tracksPartitionsInCatalog();
    }

    /** Defines a table with another's columns and format over a folder, which dropping it leaves alone. */
    void createLike(CatalogTable model, TableIdentifier name, Path folder) {
        catalog.createTable(
                model.copy(
                        name,
                        CatalogTableType.EXTERNAL(),
                        located(model.storage(), folder),
                        model.schema(),
                        model.provider(),
                        model.partitionColumnNames(),
                        model.bucketSpec(),
                        "",
                        System.currentTimeMillis(),
                        -1,
                        model.createVersion(),
                        without(model.properties(), "external.table.purge"),
                        Option.empty(),
                        Option.empty(),
                        model.copy$default$15(),
                        model.copy$default$16(),
                        model.unsupportedFeatures(),
                        model.tracksPartitionsInCatalog(),
                        model.schemaPreservesCase(),
                        model.ignoredProperties(),
                        Option.empty(),
                        Option.empty()),
                false,
                false);
    }

    /** A partition's definition with another folder, and without statistics. */
    static CatalogTablePartition located(CatalogTablePartition partition, Path folder) {
        return new CatalogTablePartition(
                partition.spec(),
                located(partition.storage(), folder),
                map(Map.of()),
                partition.createTime(),
                partition.lastAccessTime(),
                Option.empty());
    }

    private static CatalogStorageFormat located(CatalogStorageFormat storage, Path folder) {
        return storage.copy(
                Option.apply(folder.toUri()),
                storage.inputFormat(),
                storage.outputFormat(),
                storage.serde(),
                storage.compressed(),
                without(storage.properties(), "path"),
                storage.serdeName());
    }

    /** The partitions that have the given values, if the catalog lists the table's. */
    List<CatalogTablePartition> partitions(CatalogTable table, Map<String, String> values) {
        return listsPartitions(table)
                ? CollectionConverters.asJava(catalog.listPartitions(
                        table.identifier(), values.isEmpty() ? Option.empty() : Option.apply(map(values))))
                : List.of();
    }

    void addPartitions(TableIdentifier table, List<CatalogTablePartition> partitions) {
        if (!partitions.isEmpty()) {
            catalog.createPartitions(table, seq(partitions), true);
        }
    }

    void alterPartitions(TableIdentifier table, List<CatalogTablePartition> partitions) {
        if (!partitions.isEmpty()) {
            catalog.alterPartitions(table, seq(partitions));
        }
    }

    /** Leaves its files. */
    void dropPartition(TableIdentifier table, CatalogTablePartition partition) {
        catalog.dropPartitions(table, seq(List.of(partition.spec())), true, false, true);
    }

    /** Spark's catalog in memory moves a table's folder, but leaves its partitions pointing to where it was. */
    void rename(TableIdentifier from, TableIdentifier to) {
        CatalogTable before = definition(from);
        catalog.renameTable(from, to);
        CatalogTable after = definition(to);
        if (!listsPartitions(after) || after.location().equals(before.location())) {
            return;
        }
        Path left = new Path(before.location());
        List<CatalogTablePartition> stranded = new ArrayList<>();
        for (CatalogTablePartition partition : partitions(after, Map.of())) {
            Path folder = new Path(partition.location());
            if (Folders.isWithin(folder, Set.of(left))) {
                stranded.add(located(partition, Folders.moved(folder, left, new Path(after.location()))));
            }
        }
        alterPartitions(to, stranded);
    }

    void dropIfExists(TableIdentifier table) {
        catalog.dropTable(table, true, false);
    }

    private static scala.collection.immutable.Map<String, String> without(
            scala.collection.immutable.Map<String, String> properties, String key) {
        Map<String, String> kept = new HashMap<>(CollectionConverters.asJava(properties));
        kept.keySet().removeIf(key::equalsIgnoreCase);
        return map(kept);
    }

    static scala.collection.immutable.Map<String, String> map(Map<String, String> entries) {
        return scala.collection.immutable.Map.from(CollectionConverters.asScala(entries));
    }

    private static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toSeq();
    }
}
