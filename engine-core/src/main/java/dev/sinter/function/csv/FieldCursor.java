package dev.sinter.function.csv;

import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** Goes through the fields of one record, for one worker. */
final class FieldCursor {
    private final CsvCallOptions options;
    private final CsvSplitter splitter;
    private final Value emptyValue;
    private final Value field = new Value();
    private byte[] bytes = {};
    private int at;
    private int end;

    FieldCursor(CsvCallOptions options) {
        this.options = options;
        splitter = options.splitter();
        emptyValue = new Value().setString(options.emptyValue);
    }

    /** Starts at the first field of a copy, since quotes are removed in place. */
    void open(Value record) {
        bytes = field.buffer(record.length);
        System.arraycopy(record.bytes, record.offset, bytes, 0, record.length);
        at = 0;
        end = record.length;
    }

    /** The next field, valid until the next call: NULL if it is empty and not quoted, and null after the last. */
    @Nullable
    Value next() {
        if (at > end) {
            return null;
        }
        while (options.trimsStart && at < end && CsvWriter.isBlank(bytes[at]) && !splitter.endsField(bytes, at, end)) {
            at++;
        }
        if (at < end && bytes[at] == options.quote) {
            long text = splitter.quoted(bytes, at, end, end);
            at = splitter.position() + splitter.separatorLength();
            return (int) text == 0 ? emptyValue : field.setBytes(bytes, (int) (text >>> 32), (int) text);
        }
        int start = at;
        int stop = splitter.fieldEnd(bytes, start, end);
        at = stop + splitter.separatorLength();
        while (options.trimsEnd && stop > start && CsvWriter.isBlank(bytes[stop - 1])) {
            stop--;
        }
        return stop == start ? field.setNull() : field.setBytes(bytes, start, stop - start);
    }
}
