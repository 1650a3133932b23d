package dev.sinter.spark.commit;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Keeps readers and writers from a folder whose files are half switched: waits for the switch, or undoes a dead one. */
public final class Recovery {
    /** A switch that moves no file for so long is taken for dead. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** One that has been there for so long is given only a moment. */
    private static final Duration STALE = Duration.ofHours(1);

    private static final long POLL_MILLIS = 100;

    private Recovery() {}

    /** Whether there was a switch in a table's folder, so that what Spark has listed of it is out of date. */
    public static boolean settle(SparkSession spark, CatalogTable table) throws IOException, InterruptedException {
        return table.storage().locationUri().isDefined()
                && settle(
                        new Path(table.location()),
                        spark.sessionState().newHadoopConf(),
                        () -> partitionFolders(spark, table));
    }

    public static void settle(Path folder, Configuration configuration) throws IOException, InterruptedException {
        settle(folder, configuration, List::of);
    }

    private static List<Path> partitionFolders(SparkSession spark, CatalogTable table) {
        if (table.partitionColumnNames().isEmpty() || !table.tracksPartitionsInCatalog()) {
            return List.of();
        }
        var partitions = spark.sessionState().catalog().listPartitions(table.identifier(), Option.empty());
        return CollectionConverters.asJava(partitions).stream()
                .map(partition -> new Path(partition.location()))
                .toList();
    }

    private static boolean settle(Path location, Configuration configuration, Supplier<List<Path>> others)
            throws IOException, InterruptedException {
        FileSystem files = location.getFileSystem(configuration);
        Path folder = files.makeQualified(location);
        List<FileSwitch> switches = FileSwitch.unfinished(files, folder);
        for (FileSwitch unfinished : switches) {
            if (staysUnfinished(files, folder, unfinished.work())) {
                Set<Path> folders = new HashSet<>(others.get());
                folders.add(folder);
                unfinished.undoAbandoned(folders);
            }
        }
        return !switches.isEmpty();
    }

    private static boolean staysUnfinished(FileSystem files, Path folder, Path work)
            throws IOException, InterruptedException {
        long lastMove = System.nanoTime();
        List<Long> progress = List.of();
        while (FileSwitch.unfinished(files, folder).stream()
                .anyMatch(other -> other.work().equals(work))) {
            try {
                ContentSummary content = files.getContentSummary(work);
                List<Long> now = List.of(content.getFileCount(), content.getLength());
                if (!now.equals(progress)) {
                    progress = now;
                    lastMove = System.nanoTime();
                } else if (System.nanoTime() - lastMove > PATIENCE.toNanos() || isStale(files, work)) {
                    return true;
                }
            } catch (FileNotFoundException moved) {
                lastMove = System.nanoTime();
            }
            Thread.sleep(POLL_MILLIS);
        }
        return false;
    }

    private static boolean isStale(FileSystem files, Path work) throws IOException {
        long longAgo = System.currentTimeMillis() - STALE.toMillis();
        for (var entry : Folders.list(files, work)) {
            if (entry.isFile() && entry.getModificationTime() < longAgo) {
                return true;
            }
        }
        return false;
    }
}
