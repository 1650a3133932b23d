package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.spark.commit.Folders;
import dev.sinter.spark.commit.Recovery;
import dev.sinter.spark.query.SparkQuery;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * An overwriting {@code saveAsTable} in Spark's catalog. The new table is made under another name. Two renames put it
 * in the old one's place, and only then is that dropped.
 */
final class ReplaceTable {
    private final SparkQuery query;
    private final SparkSession spark;
    private final StoredTables tables;
    private final Overwrite overwrite;
    private final TableIdentifier name;
    private final TableIdentifier fresh;
    private final @Nullable CatalogTable old;

    ReplaceTable(SparkQuery query, TableIdentifier name, Overwrite overwrite) {
        this.query = query;
        this.name = name;
        this.overwrite = overwrite;
        spark = query.spark();
        tables = new StoredTables(spark.sessionState().catalog());
        fresh = StoredTables.beside(name, "new");
        old = tables.catalog().tableExists(name) ? tables.definition(name) : null;
    }

    void run(Map<String, String> given, Supplier<DataFrameWriter<Row>> writer)
            throws IOException, InterruptedException {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        String path = options.get("path");
        if (old == null && path == null) {
            writer.get().mode(SaveMode.ErrorIfExists).saveAsTable(name.quotedString());
            return;
        }
        if (old != null && old.viewText().isDefined()) {
            throw TargetTable.viewRefusal(name.unquotedString());
        }
        List<String> known = List.of();
        if (old != null) {
            Recovery.settle(spark, old);
            known = fileNames(old);
            overwrite.refresh(old);
        }
        overwrite.onFailure(this::discardFresh);
        if (path == null) {
            writer.get().mode(SaveMode.ErrorIfExists).saveAsTable(fresh.quotedString());
            overwrite.beginSwitch();
        } else {
            replaceFiles(
                    new Path(path), spark.sessionState().newHadoopConfWithOptions(StoredTables.map(given)), writer);
        }
        if (old != null) {
            TableIdentifier retired = StoredTables.beside(name, "old");
            query.application().catalog().uncacheTable(name.quotedString());
            rename(name, retired);
            if ((path == null || isManaged())
                    && !fileNames(tables.definition(retired)).equals(known)) {
                throw new SinterException(
                        "40001",
                        "Another write changed " + name.unquotedString() + " while it was being replaced; try again");
            }
            overwrite.afterCommit(() -> tables.dropIfExists(retired));
        }
        rename(fresh, name);
        overwrite.commit();
    }

    /** A write that fails leaves a folder without a table. */
    private void discardFresh() throws IOException {
        tables.dropIfExists(fresh);
        Path folder = new Path(tables.catalog().defaultTablePath(fresh));
        folder.getFileSystem(spark.sessionState().newHadoopConf()).delete(folder, true);
    }

    private boolean isManaged() {
        return old != null && old.tableType().equals(CatalogTableType.MANAGED());
    }

    /** Without their folders, which a rename moves. */
    private List<String> fileNames(CatalogTable table) throws IOException {
        if (table.storage().locationUri().isEmpty()) {
            return List.of();
        }
        Path folder = new Path(table.location());
        return Folders.dataFiles(folder.getFileSystem(spark.sessionState().newHadoopConf()), List.of(folder)).stream()
                .map(Path::getName)
                .toList();
    }

    /** Makes the new table over a folder of the caller's choice, whose files it replaces. */
    private void replaceFiles(Path folder, Configuration configuration, Supplier<DataFrameWriter<Row>> writer)
            throws IOException, InterruptedException {
        Recovery.settle(folder, configuration);
        Overwrite.Target target = overwrite.in(folder, folder.getFileSystem(configuration));
        Path own = old != null && isManaged() ? new Path(old.location()) : null;
        if (own != null
                && (Folders.isWithin(target.folder(), Set.of(own)) || Folders.isWithin(own, Set.of(target.folder())))) {
            throw SinterException.unsupported("replacing " + name.unquotedString()
                    + " with a table over its own folder, which goes with it; leave out the option path");
        }
        Set<Path> known = Folders.dataFiles(target.files(), List.of(target.folder()));
        writer.get()
                .mode(SaveMode.ErrorIfExists)
                .option("path", target.staging().toString())
                .saveAsTable(fresh.quotedString());
        CatalogTable staged = tables.definition(fresh);
        List<CatalogTablePartition> partitions = tables.partitions(staged, Map.of()).stream()
                .map(partition -> StoredTables.located(partition, target.placeOf(new Path(partition.location()))))
                .toList();
        tables.dropIfExists(fresh);
        overwrite.beginSwitch();
        tables.createLike(staged, fresh, target.folder());
        tables.addPartitions(fresh, partitions);
        target.move(Set.of(target.folder()), known, target::placeOf);
        overwrite.afterCommit(() -> {
            for (Path emptied : known.stream().map(Path::getParent).distinct().toList()) {
                target.deleteWhileEmpty(emptied);
            }
        });
    }

    /** A rename that fails may have happened, so its undoing looks first. */
    private void rename(TableIdentifier from, TableIdentifier to) {
        overwrite.onFailure(() -> {
            if (tables.catalog().tableExists(to) && !tables.catalog().tableExists(from)) {
                tables.rename(to, from);
            }
        });
        tables.rename(from, to);
    }
}
