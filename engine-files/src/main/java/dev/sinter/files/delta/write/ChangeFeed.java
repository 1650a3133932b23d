package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.OtherAction;
import dev.sinter.files.delta.log.RowBitmap;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.ScannedFile;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/** The files of a table's change data feed for one statement: each row that came or went, with the kind of change. */
final class ChangeFeed {
    static final String TYPE_COLUMN = "_change_type";

    static final String PROPERTY = "delta.enableChangeDataFeed";
    private static final List<String> ADDED_COLUMNS = List.of(TYPE_COLUMN, "_commit_version", "_commit_timestamp");
    private static final String FOLDER = "_change_data";

    private final DataFiles files;
    private final BatchSink sink;
    private final ColumnarBatch typed;
    private final QueryContext context;
    private final RowBitmap.Builder updated = new RowBitmap.Builder();

    ChangeFeed(Path root, TableMetadata table, Map<String, String> options, QueryContext context) {
        List<DeltaField> fields = new ArrayList<>(table.schema().fields());
        fields.add(DeltaField.of(new Field(TYPE_COLUMN, AtomicType.STRING)));
        TableMetadata metadata = NewMetadata.with(table, new DeltaType.Struct(fields), table.configuration());
        this.files = new DataFiles(root.resolve(FOLDER), metadata, options, context);
        this.sink = files.newSink();
        this.typed = ColumnarBatch.of(metadata.columns().types(), 0);
        this.context = context;
    }

    /** Refuses a table with a feed whose columns have the names that its readers add. */
    static void checkNames(TableMetadata table) {
        for (DeltaField column : table.schema().fields()) {
            if (ADDED_COLUMNS.contains(Names.key(column.name())) && table.isEnabled(PROPERTY)) {
                throw new SinterException(
                        "42939",
                        "A Delta table with " + PROPERTY + " cannot have a column named " + Names.quote(column.name()));
            }
        }
    }

    /** Takes some new rows, each of which replaces the row of its id if it has one. */
    synchronized void appended(ColumnarBatch batch, int[] rows, int count, LongVector ids) {
        for (int i = 0; i < count; i++) {
            if (!ids.isNull(rows[i])) {
                updated.add(ids.values[rows[i]]);
            }
        }
        write(batch, rows, count, row -> ids.isNull(row) ? "insert" : "update_postimage");
    }

    /** Takes the rows at some positions of each file, from a scan of those files with ids. */
    void removed(TableSource withIds, Map<Integer, RowBitmap> positions) {
        RowBitmap replaced = updated.build();
        BatchSource source = DataFiles.scanAll(withIds, context);
        try (BatchIterator batches = source.newIterator()) {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                batches.open(morsel);
                for (ColumnarBatch batch = batches.next(); batch != null; batch = batches.next()) {
                    context.cancellation().check();
                    long[] ids = ((LongVector) batch.columns[batch.columns.length - 1]).values;
                    int[] rows = new int[batch.size];
                    int count = 0;
                    for (int row = 0; row < batch.size; row++) {
                        RowBitmap gone = Objects.requireNonNull(positions.get(ScannedFile.fileOf(ids[row])));
                        rows[count] = row;
                        count += gone.contains(ScannedFile.positionOf(ids[row])) ? 1 : 0;
                    }
                    write(batch, rows, count, row -> replaced.contains(ids[row]) ? "update_preimage" : "delete");
                }
            }
        }
    }

    private void write(ColumnarBatch batch, int[] rows, int count, IntFunction<String> type) {
        int last = typed.columns.length - 1;
        typed.clear();
        for (int i = 0; i < last; i++) {
            typed.columns[i].appendRows(batch.columns[i], rows, 0, count);
        }
        Value text = new Value();
        for (int i = 0; i < count; i++) {
            typed.columns[last].append(text.setString(type.apply(rows[i])));
        }
        typed.size = count;
        sink.accept(0, typed);
    }

    List<LogAction> finish() {
        sink.finish();
        List<LogAction> actions = new ArrayList<>();
        for (AddFile file : files.finish()) {
            JsonObject fields = JsonObject.of(
                    "path",
                    FOLDER + "/" + file.path(),
                    "partitionValues",
                    file.partitionValues(),
                    "size",
                    file.size(),
                    "dataChange",
                    false);
            actions.add(new OtherAction("cdc", fields));
        }
        return actions;
    }

    void end(boolean keeps) {
        files.end(keeps);
    }
}
