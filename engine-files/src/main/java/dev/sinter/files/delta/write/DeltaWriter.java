package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.access.Locations;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.SetTransaction;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.PartitionValues;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One statement's write to a Delta table, which ends in one commit: new files, and those that they replace or mask. */
final class DeltaWriter implements TableWriter {
    /** What the rows of the statement's query are. */
    enum Input {
        ROWS,
        CHANGES,
        IDS,
        /** There is no query, and all rows go. */
        NONE
    }

    private final DeltaTarget target;
    private final TableMetadata metadata;
    private final Input input;
    private final WriteRequest request;
    private final DeltaOptions options;
    private final IfExists mode;
    private String operation;
    private @Nullable Running running;

    /** The folders of a new table. */
    private @Nullable LastingFiles log;

    private record Running(
            QueryContext context,
            @Nullable DeltaSnapshot base,
            DeltaCommit commit,
            DataFiles files,
            @Nullable RowChanges changes) {
        void end(boolean keeps) {
            try {
                if (changes != null) {
                    changes.end(keeps);
                }
            } finally {
                files.end(keeps);
            }
        }
    }

    DeltaWriter(DeltaTarget target, Input input, WriteRequest request) {
        this.target = target;
        this.metadata = target.metadata();
        this.input = input;
        this.request = request;
        this.options = DeltaOptions.of(request);
        this.mode = request.mode(metadata.partitionColumns().size());
        this.operation = input == Input.IDS || input == Input.NONE ? "DELETE" : "WRITE";
    }

    @Override
    public TableWriter calledBy(String statement) {
        operation = statement;
        return this;
    }

    @Override
    public String describe() {
        return "delta " + Locations.text(target.root())
                + (input == Input.ROWS ? ", " + mode.describe() : "")
                + (metadata.partitionColumns().isEmpty() ? "" : ", PartitionBy: " + metadata.partitionColumns());
    }

    @Override
    public List<Path> paths() {
        return List.of(target.root());
    }

    @Override
    public boolean begin(QueryContext context) {
        DeltaSnapshot base = target.begin(context);
        if (base == null ? !mayCreate(context) : !mayWrite(base)) {
            return false;
        }
        if (input == Input.ROWS || input == Input.CHANGES) {
            refuseUnwritableColumns();
        }
        DeltaCommit commit = new DeltaCommit(target.root(), base, operation, context);
        DataFiles files = new DataFiles(target.root(), metadata, options.files(), context);
        boolean changes = input == Input.CHANGES || input == Input.IDS;
        running = new Running(
                context,
                base,
                commit,
                files,
                base != null && changes ? new RowChanges(base, metadata, options.files(), context) : null);
        return true;
    }

    /**
     * VACUUM would delete whatever else lies in the folder, so there must be nothing. A writer that makes a table makes the
     * folder of its log first, by which others know its files, even after it has been killed.
     */
    private boolean mayCreate(QueryContext context) {
        Path root = target.root();
        try {
            if (Disk.exists(root) && !Files.isDirectory(root)) {
                throw new SinterException("42K04", "Cannot make a Delta table at " + root + ": it is not a folder");
            }
            Path other = Files.isDirectory(root) ? anyFile(root) : null;
            if (other != null && !Files.isDirectory(root.resolve(LogWriter.FOLDER))) {
                if (mode == IfExists.SKIP) {
                    return false;
                }
                throw new SinterException(
                        "42K04",
                        "Cannot make a Delta table at " + root + ": it holds " + root.relativize(other)
                                + ", which would be no part of the table");
            }
            log = new LastingFiles(root, FileAccess.of(context.settings()));
            log.createFolder(LogWriter.FOLDER);
            log.forceFolders();
            return true;
        } catch (IOException e) {
            throw Disk.failure(root, e);
        }
    }

    private static @Nullable Path anyFile(Path folder) throws IOException {
        for (Path entry : Disk.entries(folder)) {
            Path found = Disk.name(entry).startsWith(".") ? null : Disk.isFolder(entry) ? anyFile(entry) : entry;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private boolean mayWrite(DeltaSnapshot base) {
        if (mode == IfExists.FAIL || mode == IfExists.FILL) {
            throw new SinterException(
                            "42K04",
                            "The Delta table " + target.root()
                                    + " already exists. Use the mode overwrite or append to change it")
                    .named("DELTA_PATH_EXISTS");
        }
        SetTransaction own = options.application();
        SetTransaction last = own == null ? null : base.transactions().get(own.appId());
        return mode != IfExists.SKIP && (own == null || last == null || last.version() < own.version());
    }

    private void refuseUnwritableColumns() {
        SchemaEdits.mapFields(metadata.schema(), (path, field) -> {
            boolean generated = field.metadata().get("delta.generationExpression") != null;
            if (generated || field.metadata().get("delta.identity.start") != null) {
                throw SinterException.unsupported("writing rows to the Delta table " + target.root() + ", whose column "
                        + Names.quote(path) + " needs the table feature `"
                        + (generated ? "generatedColumns" : "identityColumns") + "`");
            }
            SchemaEdits.refuseInnerLimits(path, field);
            return field;
        });
    }

    private Running running() {
        return Objects.requireNonNull(running, "not begun");
    }

    @Override
    public OrderedWrite ordered() {
        RowChanges changes = running().changes;
        OrderedWrite files = running().files.ordered();
        return changes == null ? files : new EditedRows(files, changes::newSplitter);
    }

    @Override
    public BatchSink newSink() {
        RowChanges changes = running().changes;
        BatchSink files = running().files.newSink();
        return changes == null ? files : EditedRows.sink(files, changes.newSplitter());
    }

    @Override
    public long commit() {
        Running write = running();
        DeltaCommit commit = write.commit;
        List<AddFile> added = write.files.finish();
        long appended = added.stream().mapToLong(AddFile::numRecords).sum();
        long rows = appended;
        commit.set(metadata);
        added.forEach(commit::add);
        if (input == Input.ROWS) {
            commit.count("numFiles", added.size());
            commit.count("numOutputRows", rows);
            commit.count(
                    "numOutputBytes", added.stream().mapToLong(AddFile::size).sum());
        }
        if (write.changes != null) {
            rows = write.changes.addTo(commit, operation, added);
        } else if (write.base != null && (mode == IfExists.REPLACE || mode == IfExists.REPLACE_WRITTEN)) {
            long gone = removeReplaced(write.base, added, write);
            rows = input == Input.NONE ? gone : rows;
        }
        if (target.wasRead(write.context)) {
            commit.dependOn(file -> true);
        }
        explain(commit);
        if (!commit.isEmpty()) {
            commit.run();
        }
        return options.replaced() == null ? rows : appended;
    }

    private void explain(DeltaCommit commit) {
        commit.userMetadata = options.userMetadata();
        SetTransaction application = options.application();
        if (application != null) {
            commit.add(application);
        }
        if (operation.equals("WRITE")) {
            commit.parameters.put(
                    "mode",
                    switch (mode) {
                        case APPEND -> "Append";
                        case REPLACE, REPLACE_WRITTEN -> "Overwrite";
                        case FAIL, FILL -> "ErrorIfExists";
                        case SKIP -> "Ignore";
                    });
        }
        if (input == Input.ROWS) {
            commit.parameters.put("partitionBy", JsonObject.json(metadata.partitionColumns()));
        }
        String replaced = options.replaced();
        if (replaced != null) {
            commit.parameters.put("predicate", replaced);
        }
    }

    /** Removes the files that an overwrite replaces, and counts their rows if that is all that the statement does. */
    private long removeReplaced(DeltaSnapshot base, List<AddFile> added, Running write) {
        Predicate<AddFile> replaced = replaced(added, write.context);
        write.commit.dependOn(replaced);
        long rows = 0;
        long files = 0;
        for (AddFile file : base.files()) {
            if (replaced.test(file)) {
                write.commit.remove(file, true);
                rows += input == Input.NONE ? RowChanges.liveRows(base.root(), file, write.context) : 0;
                files++;
            }
        }
        write.commit.count("numRemovedFiles", files);
        if (input == Input.NONE) {
            write.commit.count("numDeletedRows", rows);
        }
        return rows;
    }

    private Predicate<AddFile> replaced(List<AddFile> added, QueryContext context) {
        List<Integer> ordinals = metadata.partitionOrdinals();
        if (ordinals.isEmpty() || (mode == IfExists.REPLACE && request.fixed().isEmpty())) {
            return file -> true;
        }
        Schema columns = metadata.columns();
        PartitionValues values = new PartitionValues(target.root(), metadata, request.zone());
        Set<List<Literal>> written = new HashSet<>();
        added.forEach(file -> written.add(keyOf(values.of(file), ordinals, columns)));
        return file -> {
            context.cancellation().check();
            List<Literal> key = keyOf(values.of(file), ordinals, columns);
            if (mode == IfExists.REPLACE_WRITTEN) {
                return written.contains(key);
            }
            for (Map.Entry<String, Value> fixed : request.fixed().entrySet()) {
                Literal own = key.get(ordinals.indexOf(columns.indexOf(fixed.getKey())));
                if (!own.equals(new Literal(fixed.getValue(), own.type()))) {
                    return false;
                }
            }
            return true;
        };
    }

    static List<Literal> keyOf(Value[] partition, List<Integer> ordinals, Schema columns) {
        List<Literal> key = new ArrayList<>();
        for (int i = 0; i < partition.length; i++) {
            key.add(new Literal(partition[i], columns.field(ordinals.get(i)).type()));
        }
        return key;
    }

    @Override
    public void abort() {
        Running write = running;
        running = null;
        boolean keeps = write != null && write.commit.isVisible();
        try {
            if (write != null) {
                write.end(keeps);
            }
        } finally {
            if (log != null && !keeps) {
                log.discard();
            }
        }
    }
}
