package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.DataFile;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the lines of one file into the fields that a scan reads. */
final class HiveTextIterator implements BatchIterator {
    private static final int MORSEL_BYTES = 4 << 20;
    private static final int PROBE_BYTES = 4 << 10;

    private final DataFile file;
    private final Cancellation cancellation;
    private final LineIterator source;
    private final HiveLines lines;
    private final int[] ordinals;
    private final HiveValues[] readers;
    private final ColumnarBatch batch;
    private final Value line = new Value();

    /** Where each field of the current line begins and ends, up to the last that is read. */
    private final int[] starts;

    private final int[] ends;
    private byte[] unquoted = new byte[0];
    private long linesRead;
    private int linesToSkip;

    HiveTextIterator(DataFile file, HiveLines lines, Schema table, List<Integer> ordinals, QueryContext context) {
        this.file = file;
        this.cancellation = context.cancellation();
        this.source = new LineIterator(file, false, new byte[0], false, 1, context);
        this.lines = lines;
        this.ordinals = ordinals.stream().mapToInt(Integer::intValue).toArray();
        List<DataType> types =
                ordinals.stream().map(ordinal -> table.field(ordinal).type()).toList();
        this.readers =
                types.stream().map(type -> new HiveValues(type, 1, lines)).toArray(HiveValues[]::new);
        this.batch = ColumnarBatch.of(types, 16);
        this.starts = new int[Arrays.stream(this.ordinals).max().orElse(-1) + 1];
        this.ends = new int[starts.length];
    }

    /** A line break always ends a row, so a plain file can be cut at any. */
    static int morsels(DataFile file) {
        return file.path().toString().endsWith(".gz") ? 1 : (int) Math.max(1, file.size() / MORSEL_BYTES);
    }

    @Override
    public void open(int morsel) {
        linesRead = 0;
        linesToSkip = morsel == 0 ? lines.headerLines : 0;
        if (morsels(file) == 1) {
            source.open(morsel);
        } else {
            source.openRange(startOf(morsel), startOf(morsel + 1));
        }
    }

    /** Where a morsel's first line begins. The header belongs to the first morsel, however long it is. */
    private long startOf(int morsel) {
        if (morsel == 0 || morsel == morsels(file)) {
            return morsel == 0 ? 0 : file.size();
        }
        return Math.max(afterLines(0, lines.headerLines), afterLines((long) morsel * MORSEL_BYTES, 1));
    }

    /** The position after so many line feeds from a position on, or the end of the file. */
    private long afterLines(long start, int count) {
        byte[] probe = new byte[PROBE_BYTES];
        long at = start;
        int left = count;
        while (left > 0 && at < file.size()) {
            cancellation.check();
            int length = (int) Math.min(probe.length, file.size() - at);
            file.read(at, probe, 0, length);
            for (int i = 0; i < length && left > 0; i++) {
                left -= probe[i] == '\n' ? 1 : 0;
                at++;
            }
        }
        return at;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        batch.clear();
        while (batch.size == 0) {
            ColumnarBatch read = source.next();
            if (read == null) {
                return null;
            }
            for (int row = 0; row < read.size; row++) {
                if (++linesRead > linesToSkip) {
                    add(read.columns[0].read(row, line));
                }
            }
        }
        return batch;
    }

    private void add(Value text) {
        int end = text.offset + text.length;
        int fields = lines.quoted ? unquote(text.bytes, text.offset, end) : split(text.bytes, text.offset, end);
        for (int i = 0; i < ordinals.length; i++) {
            int field = ordinals[i];
            if (field >= fields) {
                batch.columns[i].appendNull();
            } else if (lines.quoted) {
                readers[i].appendAsItIs(unquoted, starts[field], ends[field], batch.columns[i]);
            } else {
                readers[i].append(text.bytes, starts[field], ends[field], batch.columns[i]);
            }
        }
        batch.size++;
    }

    /** Finds the fields, and counts them. */
    private int split(byte[] text, int start, int end) {
        int fields = 0;
        for (int at = start; at <= end && fields < starts.length; fields++) {
            starts[fields] = at;
            ends[fields] = lines.next(0, text, at, end);
            at = ends[fields] + lines.separators[0].length;
        }
        return fields;
    }

    /** Copies the fields without their quotes and escapes, and counts them. A quote in the midst of a field stays. */
    private int unquote(byte[] text, int start, int end) {
        if (unquoted.length < end - start) {
            unquoted = new byte[end - start];
        }
        byte separator = lines.separators[0][0];
        int fields = 0;
        int from = 0;
        int to = 0;
        boolean inQuotes = false;
        int at = start;
        while (at < end) {
            byte next = text[at++];
            int following = at < end ? text[at] : separator;
            boolean inField = inQuotes || to > from;
            if (next == separator && !inQuotes) {
                fields = keep(fields, from, to);
                from = to;
            } else if (next != lines.quote && next != lines.escape) {
                unquoted[to++] = next;
            } else if (inField
                    && at < end
                    && (following == lines.quote || (next == lines.escape && following == next))) {
                unquoted[to++] = text[at++];
            } else if (next == lines.quote) {
                if (at - 1 > start && text[at - 2] != separator && following != separator) {
                    to = afterStrayQuote(from, to);
                }
                inQuotes = !inQuotes;
            }
        }
        if (inQuotes) {
            throw new SinterException("22000", "Cannot read " + source.place(linesRead) + ": a quote is never closed");
        }
        return keep(fields, from, to);
    }

    /** Blanks before a quote are no part of the field. */
    private int afterStrayQuote(int from, int to) {
        boolean blank = to > from;
        for (int at = from; blank && at < to; at++) {
            blank = unquoted[at] == ' ' || unquoted[at] == '\t';
        }
        if (blank) {
            return from;
        }
        unquoted[to] = lines.quote;
        return to + 1;
    }

    private int keep(int field, int from, int to) {
        if (field < starts.length) {
            starts[field] = from;
            ends[field] = to;
        }
        return field + 1;
    }

    @Override
    public void close() {
        source.close();
    }
}
