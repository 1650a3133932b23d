package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Locations;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.DeltaScan;
import dev.sinter.files.delta.scan.PartitionValues;
import dev.sinter.files.delta.scan.ScannedFile;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Maintenance;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes some of a snapshot's files afresh with the same rows, in a commit that says that no data has changed. */
final class FileRewrite {
    /** Half of what a new file may grow to, so that a second OPTIMIZE finds nothing to do. */
    private static final long SMALL_BYTES = 64 << 20;

    /** A large file is worth rewriting when one of so many of its rows is deleted. */
    private static final int ROWS_PER_DELETED = 20;

    private final DeltaSnapshot base;
    private final TableMetadata metadata;
    private final Maintenance.Statement statement;
    private final QueryContext context;
    private List<AddFile> added = List.of();

    FileRewrite(DeltaSnapshot base, Maintenance.Statement statement) {
        this.base = base;
        this.metadata = base.metadata();
        this.statement = statement;
        this.context = statement.context();
    }

    Maintenance.Report optimize(List<List<String>> zOrder) {
        for (List<String> column : zOrder) {
            if (metadata.partitionColumns().stream().anyMatch(column.get(0)::equalsIgnoreCase)) {
                throw new SinterException("42P10", "ZORDER cannot name the partition column " + Names.quote(column));
            }
        }
        if (base.protocol().features().contains("clustering")) {
            throw SinterException.unsupported(
                    "OPTIMIZE of the Delta table " + base.root() + ", which has the table feature `clustering`");
        }
        List<AddFile> chosen = new ArrayList<>();
        for (List<AddFile> partition : selected()) {
            List<AddFile> files = partition.stream()
                    .filter(file -> !zOrder.isEmpty() || file.size() < SMALL_BYTES || isHollow(file))
                    .toList();
            if (files.size() > 1 || !zOrder.isEmpty() || files.stream().anyMatch(FileRewrite::isHollow)) {
                chosen.addAll(files);
            }
        }
        return rewrite(chosen, zOrder, "OPTIMIZE");
    }

    private static boolean isHollow(AddFile file) {
        DeletionVector vector = file.deletionVector();
        return vector != null && vector.cardinality() * ROWS_PER_DELETED >= file.numRecords();
    }

    Maintenance.Report purge() {
        List<AddFile> chosen = new ArrayList<>();
        StoredColumns columns = new StoredColumns(base, FileAccess.of(context.settings()));
        for (List<AddFile> partition : selected()) {
            for (AddFile file : partition) {
                context.cancellation().check();
                if (file.deletionVector() != null || columns.hasDropped(file)) {
                    chosen.add(file);
                }
            }
        }
        return rewrite(chosen, List.of(), "REORG");
    }

    /** The files of each partition that the statement's condition selects. */
    private List<List<AddFile>> selected() {
        Schema columns = metadata.columns();
        List<Integer> ordinals = metadata.partitionOrdinals();
        Schema keys = new Schema(ordinals.stream().map(columns::field).toList());
        PartitionValues values =
                new PartitionValues(base.root(), metadata, context.settings().timeZone());
        ColumnarBatch rows = ColumnarBatch.of(keys.types(), 0);
        Map<List<Literal>, List<AddFile>> partitions = new LinkedHashMap<>();
        for (AddFile file : base.files()) {
            Value[] own = values.of(file);
            List<AddFile> files =
                    partitions.computeIfAbsent(DeltaWriter.keyOf(own, ordinals, columns), key -> new ArrayList<>());
            if (files.isEmpty()) {
                rows.append(own);
            }
            files.add(file);
        }
        BitSet chosen = statement.select(keys, rows);
        List<List<AddFile>> all = List.copyOf(partitions.values());
        return chosen.stream().mapToObj(all::get).toList();
    }

    private Maintenance.Report rewrite(List<AddFile> files, List<List<String>> zOrder, String operation) {
        DeltaCommit commit = new DeltaCommit(base.root(), base, operation, context);
        commit.parameters.put(
                "zOrderBy",
                JsonObject.json(
                        zOrder.stream().map(path -> String.join(".", path)).toList()));
        files.forEach(file -> commit.remove(file, false));
        commit.count("numRemovedFiles", files.size());
        commit.copyRows();
        if (!files.isEmpty()) {
            commit.checkAllowed();
            List<ScannedFile> read =
                    files.stream().map(file -> new ScannedFile(file, null, 0)).toList();
            DeltaScan scan = new DeltaScan(base.root(), metadata, read, FileAccess.of(context.settings()), context);
            statement.copy(new OldRows(scan), zOrder, new RowCopier(commit));
        }
        StructType metrics =
                new StructType().add("numFilesAdded", AtomicType.LONG).add("numFilesRemoved", AtomicType.LONG);
        Schema schema = new Schema(List.of(new Field("path", AtomicType.STRING), new Field("metrics", metrics)));
        ColumnarBatch row = ColumnarBatch.of(schema.types(), 1);
        row.columns[0].append(new Value().setString(base.root().toString()));
        StructVector figures = (StructVector) row.columns[1];
        figures.fields[0].append(new Value().setLong(added.size()));
        figures.fields[1].append(new Value().setLong(files.size()));
        figures.appendStruct();
        row.size = 1;
        return new Maintenance.Report(schema, row);
    }

    private record OldRows(TableSource snapshot) implements Table {
        @Override
        public Schema schema() {
            return snapshot.schema();
        }
    }

    private final class RowCopier implements TableWriter {
        private final DeltaCommit commit;
        private @Nullable DataFiles files;

        RowCopier(DeltaCommit commit) {
            this.commit = commit;
        }

        @Override
        public String describe() {
            return "delta " + Locations.text(base.root());
        }

        @Override
        public boolean begin(QueryContext query) {
            files = new DataFiles(base.root(), metadata, Map.of(), query);
            return true;
        }

        @Override
        public OrderedWrite ordered() {
            return Objects.requireNonNull(files).ordered();
        }

        @Override
        public BatchSink newSink() {
            return Objects.requireNonNull(files).newSink();
        }

        /** Only these files of one snapshot are read, which no other engine could name. */
        @Override
        public boolean keepsRowsHere() {
            return true;
        }

        @Override
        public long commit() {
            added = Objects.requireNonNull(files).finish();
            added.forEach(file -> commit.add(file.with(null, file.stats(), false)));
            commit.count("numAddedFiles", added.size());
            commit.run();
            return 0;
        }

        @Override
        public void abort() {
            if (files != null) {
                files.end(commit.isVisible());
            }
        }
    }
}
