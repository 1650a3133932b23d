package dev.sinter.spark.write;

import dev.sinter.SinterException;
import dev.sinter.spark.commit.FileSwitch;
import dev.sinter.spark.commit.Folders;
import dev.sinter.spark.query.SparkQuery;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.jspecify.annotations.Nullable;

/** The steps of one overwrite, to files and to the catalog. Closing it before its commit undoes them, last first. */
final class Overwrite implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Overwrite.class.getName());

    /** The folders whose logs list their files, and would go on listing the old ones. */
    private static final List<String> LOGS = List.of("_delta_log", "_spark_metadata", ".hoodie");

    /** Something to do to files or to the catalog. */
    interface Step {
        void run() throws IOException;
    }

    /** A folder whose files are replaced. */
    record Target(FileSystem files, Path folder, FileSwitch change) {
        Path staging() {
            return change.staging();
        }

        /** Where a staged file or folder belongs. */
        Path placeOf(Path staged) {
            return Folders.moved(staged, staging(), folder);
        }

        Set<Path> stagedFiles() throws IOException {
            return Folders.dataFiles(files, List.of(staging()));
        }

        /** Deletes a folder within this one, and those above it, as far as they are empty. */
        void deleteWhileEmpty(Path inner) throws IOException {
            Path next = inner;
            while (!next.equals(folder)
                    && Folders.isWithin(next, Set.of(folder))
                    && Folders.deleteIfEmpty(files, next)) {
                next = next.getParent();
            }
        }

        /** As {@link FileSwitch#move}, given where the files of each staged folder go. */
        void move(Set<Path> replaced, Set<Path> known, UnaryOperator<Path> place) throws IOException {
            Map<Path, Path> places = new LinkedHashMap<>();
            for (Path file : stagedFiles()) {
                places.put(file, Folders.moved(file, file.getParent(), place.apply(file.getParent())));
            }
            change.move(replaced, known, places);
        }
    }

    private final SparkQuery query;
    private final Deque<Step> undoing = new ArrayDeque<>();
    private final List<Step> tidying = new ArrayList<>();
    private @Nullable Target target;

    Overwrite(SparkQuery query) {
        this.query = query;
    }

    /** Names the one folder whose files are replaced. */
    Target in(Path location, FileSystem files) throws IOException {
        Path folder = files.makeQualified(location);
        for (String log : LOGS) {
            if (files.exists(new Path(folder, log))) {
                throw SinterException.unsupported("overwriting the files of " + folder + ", which are listed in its "
                        + log + "; write to a new path");
            }
        }
        FileSwitch change = FileSwitch.in(files, folder);
        onFailure(change::undo);
        afterCommit(() -> query.application().catalog().refreshByPath(folder.toString()));
        afterCommit(change::cleanUp);
        target = new Target(files, folder, change);
        return target;
    }

    void onFailure(Step undo) {
        undoing.push(undo);
    }

    /** Adds a step that must wait until the old files are back. */
    void onFailureLast(Step undo) {
        undoing.addLast(undo);
    }

    /** Adds a step that changes no row, so that its failure is not the write's. */
    void afterCommit(Step tidy) {
        tidying.add(tidy);
    }

    /** Has Spark forget what it has listed or cached of a table, so that a query of it sees all its files of now. */
    void refresh(CatalogTable table) {
        if (table.storage().locationUri().isDefined()) {
            query.application().catalog().refreshByPath(new Path(table.location()).toString());
        }
        query.application().sessionState().catalog().refreshTable(table.identifier());
    }

    /** The last moment at which the write can be cancelled. */
    void beginSwitch() {
        query.context().cancellation().check();
        query.spark().sparkContext().clearJobGroup();
    }

    void commit() throws IOException {
        if (target != null) {
            target.change().commit();
        }
        undoing.clear();
        tidying.forEach(step -> attempt(step, "Could not tidy up after an overwrite"));
    }

    @Override
    public void close() {
        undoing.forEach(step -> attempt(step, "Could not undo a step of an overwrite"));
    }

    private static void attempt(Step step, String warning) {
        try {
            step.run();
        } catch (Exception e) {
            LOG.log(System.Logger.Level.WARNING, warning, e);
        }
    }
}
