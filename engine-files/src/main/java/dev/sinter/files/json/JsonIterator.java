package dev.sinter.files.json;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.FormatOptions;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One worker's reader of a file's ranges. */
final class JsonIterator implements BatchIterator {
    /** Ends a batch of large records early. There is a poll for each buffer of input, and for each run of values. */
    private static final int POLLS_PER_BATCH = 32;

    /** A batch that has grown beyond this, for long values, gives its memory up with the range. */
    private static final int KEPT_BATCH_BYTES = 1 << 20;

    private final JsonFile file;
    private final JsonOptions options;
    private final List<Integer> ordinals;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch batch;
    private final RecordDecoder decoder;

    /** In a lenient mode, all columns of one record, so that its fate does not depend on those that a query reads. */
    private final @Nullable ColumnarBatch trial;

    private final int corruptColumn;
    private final TextWindow window;
    private final Runnable poll = this::poll;
    private @Nullable RecordCursor cursor;
    private boolean ended;
    private int range;

    private final @Nullable JsonGuess guess;

    /** Surveys the ranges as they are read, if the columns are only guessed. */
    private @Nullable RangeInference check;

    /** Whether the check may have found something that the guess has not been told. */
    private boolean learnt;

    private int polls;

    JsonIterator(JsonScan scan, List<Integer> ordinals, QueryContext context) {
        Schema table = scan.table();
        file = scan.file();
        options = scan.options();
        guess = scan.guess();
        this.ordinals = ordinals;
        this.context = context;
        memory = context.memory().reservation("a batch of records of " + file.data.path());
        // The decoder of whole records fills one column, whichever the query reads.
        boolean strict = options.mode == JsonOptions.Mode.FAILFAST
                && (options.variantColumn == null || (table.size() == 1 && !ordinals.isEmpty()));
        corruptColumn = strict ? -1 : corruptColumn(table, options);
        trial = strict ? null : ColumnarBatch.of(table.types(), 1);
        @Nullable ColumnVector[] targets = new ColumnVector[table.size()];
        ColumnVector[] columns = new ColumnVector[ordinals.size()];
        for (int i = 0; i < columns.length; i++) {
            ColumnVector known = strict ? targets[ordinals.get(i)] : null;
            columns[i] = known != null
                    ? known
                    : ColumnVector.of(table.field(ordinals.get(i)).type(), 16);
            targets[ordinals.get(i)] = columns[i];
        }
        batch = new ColumnarBatch(columns, 0);
        decoder = new RecordDecoder(table, trial == null ? targets : trial.columns, options, scan.orders(), poll);
        window = new TextWindow(context);
    }

    /** The column that takes the text of a malformed record, or -1. */
    static int corruptColumn(Schema table, JsonOptions options) {
        Map<String, String> name = Map.of(Names.key("columnNameOfCorruptRecord"), options.corruptColumn);
        return new FormatOptions(name, options.values.zone()).corruptField(StructType.of(table));
    }

    @Override
    public void open(int morsel) {
        closeCursor();
        if (morsel < range) {
            // What it has learnt from a later range would hide the order of the keys in this one.
            stopChecking();
        }
        ended = false;
        range = morsel;
        JsonFile.Range opened = new JsonFile.Range(file, morsel);
        if (guess == null || !guess.needsChecking(opened)) {
            stopChecking();
        } else if (check == null) {
            check = guess.newCheck(context);
            check.watch(decoder.quick);
        }
        cursor = new RecordCursor(opened, options, context, window, options.quick ? decoder.quick : null, poll);
    }

    @Override
    public @Nullable ColumnarBatch next() {
        RecordCursor records = cursor;
        if (records == null) {
            return null;
        }
        batch.clear();
        polls = 0;
        boolean endedBefore = ended;
        try {
            fill(records);
        } catch (IOException e) {
            if (guess != null) {
                // Nobody sees an error before the guess is confirmed, so its line need not be counted.
                guess.doubt();
            }
            throw records.error(e);
        }
        if (ended && !endedBefore && guess != null && check != null) {
            guess.finishChecking(new JsonFile.Range(file, range), learnt ? check.root : null);
            learnt = false;
        }
        if (batch.size > 0) {
            return batch;
        }
        // Not before now, since the cursor's reservation may be what covers the last batch.
        closeCursor();
        return null;
    }

    @Override
    public void close() {
        closeCursor();
        stopChecking();
        memory.release();
        window.release();
    }

    private void fill(RecordCursor records) throws IOException {
        while (!ended && batch.size < ColumnarBatch.ROWS && (polls < POLLS_PER_BATCH || batch.size == 0)) {
            ended = !(trial == null ? append(records) : appendLeniently(records, trial));
        }
    }

    private boolean append(RecordCursor records) throws IOException {
        int count = records.decode(ColumnarBatch.ROWS - batch.size);
        if (count == 0 && records.next()) {
            appendParsed(records);
            count = 1;
        }
        batch.size += count;
        return count > 0;
    }

    private void appendParsed(RecordCursor records) throws IOException {
        decoder.append(records);
        if (check != null && records.repeat()) {
            learnt = true;
            check.add(records);
        } else {
            // The range is left to a survey of its own.
            stopChecking();
        }
    }

    private void stopChecking() {
        if (check != null) {
            check.release();
            check = null;
            decoder.quick.stopSurvey();
        }
    }

    private boolean appendLeniently(RecordCursor records, ColumnarBatch row) throws IOException {
        row.clear();
        if (!records.next()) {
            return false;
        }
        boolean sound = records.isDecoded() || (!records.isCorrupt() && decoder.append(records));
        if (!sound && options.mode == JsonOptions.Mode.DROPMALFORMED) {
            return true;
        }
        for (int i = 0; i < ordinals.size(); i++) {
            if (!sound && ordinals.get(i) == corruptColumn) {
                batch.columns[i].append(records.text());
            } else if (records.isCorrupt() || row.columns[ordinals.get(i)].size == 0) {
                batch.columns[i].appendNull();
            } else {
                batch.columns[i].appendRange(row.columns[ordinals.get(i)], 0, 1);
            }
        }
        batch.size++;
        return true;
    }

    /** Runs within a record too, so that one huge record can neither outgrow the budget nor delay a cancellation. */
    private void poll() {
        polls++;
        context.cancellation().check();
        memory.resize(Math.max(0, neededBytes() - (cursor == null ? 0 : cursor.reservedForBatch())));
    }

    /** The vectors of a batch may all double at once. */
    private long neededBytes() {
        return 2 * (batch.retainedBytes() + (trial == null ? 0 : trial.retainedBytes()))
                + decoder.quick.retainedBytes();
    }

    private void closeCursor() {
        if (cursor != null) {
            RecordCursor closing = cursor;
            cursor = null;
            if (closing.reservedForBatch() > 0 || batch.retainedBytes() > KEPT_BATCH_BYTES) {
                release(batch);
                release(trial);
                memory.resize(Math.min(memory.held(), neededBytes()));
            }
            closing.close();
        }
    }

    private static void release(@Nullable ColumnarBatch rows) {
        for (int i = 0; rows != null && i < rows.columns.length; i++) {
            rows.columns[i].release();
        }
    }
}
