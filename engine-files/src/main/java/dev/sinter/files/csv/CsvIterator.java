package dev.sinter.files.csv;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's reader of ranges. It checks the shape of every record, and the values of the columns it is asked for.
 * In a mode that tolerates malformed records it checks all values, so that every query finds the same ones.
 */
final class CsvIterator implements BatchIterator {
    /** The table's columns, each with its field in the file and its spelling, and those that are wanted. */
    @SuppressWarnings("ArrayRecordComponent")
    record Columns(Schema table, int[] fields, ColumnFormat[] spellings, List<Integer> wanted) {}

    private final CsvFile file;
    private final Columns columns;
    private final Cancellation cancellation;
    private final RangeBuffer buffer;
    private final Tokenizer tokenizer;
    private final List<ColumnParser> parsers = new ArrayList<>();
    private final List<ColumnVector> absent = new ArrayList<>();
    private final ColumnarBatch batch;
    private final MemoryBudget.Reservation copyMemory;

    /** The rows of {@link #batch} that are not dropped, if any may be. */
    private final @Nullable ColumnarBatch kept;

    private @Nullable BytesVector corrupt;

    /** The buffer as it was before quotes were removed, for the text of corrupt records. */
    private byte[] original = {};

    private final QueryContext context;
    private final CsvGuess.@Nullable Check check;
    private @Nullable RangeSurvey survey;

    /** The range that is being surveyed for a guess as it is read, or -1. */
    private int surveyed = -1;

    CsvIterator(
            CsvFile file,
            Columns columns,
            CsvOptions options,
            CsvOptions.Mode mode,
            CsvGuess.@Nullable Check check,
            QueryContext context) {
        this.context = context;
        this.check = check;
        this.file = file;
        this.columns = columns;
        cancellation = context.cancellation();
        buffer = new RangeBuffer(file, context);
        copyMemory = context.memory().reservation("a buffer of CSV records");
        tokenizer = new Tokenizer(file.dialect, Math.max(1, file.layout.width()), mode != CsvOptions.Mode.FAILFAST);
        ColumnVector[] all = new ColumnVector[columns.fields.length];
        ColumnVector[] wanted = new ColumnVector[columns.wanted.size()];
        for (int i = 0; i < wanted.length; i++) {
            int ordinal = columns.wanted.get(i);
            all[ordinal] = all[ordinal] == null ? prepare(ordinal, options) : all[ordinal];
            wanted[i] = all[ordinal];
        }
        boolean checksAll = corrupt != null || mode == CsvOptions.Mode.DROPMALFORMED;
        for (int i = 0; checksAll && i < all.length; i++) {
            if (all[i] == null
                    && columns.spellings[i].doubt() == null
                    && columns.table.field(i).type() != AtomicType.STRING) {
                prepare(i, options);
            }
        }
        batch = new ColumnarBatch(wanted, 0);
        kept = mode == CsvOptions.Mode.DROPMALFORMED ? batch.emptyLike(tokenizer.capacity) : null;
    }

    private ColumnVector prepare(int ordinal, CsvOptions options) {
        Field field = columns.table.field(ordinal);
        if (columns.fields[ordinal] >= 0) {
            ColumnParser parser =
                    new ColumnParser(field, columns.fields[ordinal], tokenizer, options, columns.spellings[ordinal]);
            parsers.add(parser);
            return parser.vector;
        }
        ColumnVector vector = ColumnVector.of(field.type(), tokenizer.capacity);
        if (columns.fields[ordinal] == CsvScan.CORRUPT) {
            corrupt = (BytesVector) vector;
        } else {
            Arrays.fill(vector.writableNulls(), true);
            absent.add(vector);
        }
        return vector;
    }

    @Override
    public void open(int morsel) {
        cancellation.check();
        buffer.open(morsel);
        surveyed = check == null || check.profiler.isDone(morsel) ? -1 : morsel;
        if (check != null && surveyed >= 0 && survey == null) {
            survey = check.profiler.newSurvey();
        }
        start();
    }

    private void start() {
        tokenizer.open(buffer);
        if (corrupt != null) {
            copyMemory.resize(buffer.data.length);
            original = buffer.data.clone();
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        try {
            while (true) {
                cancellation.check();
                batch.size = tokenizer.next();
                if (surveyed >= 0 && check != null && survey != null) {
                    survey.add(tokenizer, buffer, batch.size, check.profiler.fields());
                }
                if (batch.size > 0) {
                    ColumnarBatch rows = parse(batch.size);
                    if (rows.size > 0) {
                        return rows;
                    }
                } else if (buffer.refill()) {
                    start();
                } else {
                    endRange();
                    return null;
                }
            }
        } catch (MalformedField e) {
            if (check != null) {
                check.doubt();
            }
            List<String> names = new ArrayList<>(file.layout.names(true));
            for (int i = 0; i < columns.fields.length; i++) {
                if (columns.fields[i] >= 0) {
                    names.set(columns.fields[i], columns.table.field(i).name());
                }
            }
            throw file.located(e, buffer.origin, names);
        }
    }

    private void endRange() {
        int range = surveyed;
        surveyed = -1;
        if (range >= 0 && check != null && survey != null) {
            check.report(range, survey, context);
        }
    }

    @Override
    public void close() {
        buffer.close();
        copyMemory.release();
    }

    private ColumnarBatch parse(int rows) {
        for (int i = 0; i < parsers.size(); i++) {
            parsers.get(i).parse(buffer.data, rows);
        }
        for (int i = 0; i < absent.size(); i++) {
            absent.get(i).size = rows;
        }
        if (corrupt != null) {
            listCorrupt(corrupt, rows);
        }
        if (kept == null) {
            return batch;
        }
        kept.clear();
        for (int row = 0, from = 0; row <= rows; row++) {
            if (row == rows || tokenizer.malformed[row]) {
                kept.appendRange(batch, from, row - from);
                from = row + 1;
            }
        }
        return kept;
    }

    private void listCorrupt(BytesVector out, int rows) {
        out.clear();
        for (int row = 0; row < rows; row++) {
            if (tokenizer.malformed[row]) {
                int start = (int) (tokenizer.records[row] >>> 32);
                int length = (int) tokenizer.records[row];
                byte[] text = Utf8Validator.mended(original, start, length);
                out.append(text, 0, text.length);
            } else {
                out.appendNull();
            }
        }
    }
}
