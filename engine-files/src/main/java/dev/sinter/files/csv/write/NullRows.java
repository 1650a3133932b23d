package dev.sinter.files.csv.write;

import dev.sinter.SinterException;
import dev.sinter.serde.TextType;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;

/**
 * Keeps a file's rows of NULLs from looking like a spreadsheet's blank rows, which detection leaves out. One field gets
 * empty quotes. They mean NULL only in a column that is not read as text, so it needs a value somewhere that shows its type.
 * Thread-safe.
 */
final class NullRows {
    private final boolean[] markable;
    private final boolean[] hasValue;

    /** The column that was marked before any had a value, or -1. */
    private int unproven = -1;

    /** Whether there is nothing more to learn. */
    private volatile boolean settled;

    NullRows(Schema schema, boolean hasQuotes) {
        markable = new boolean[schema.size()];
        hasValue = new boolean[schema.size()];
        for (int i = 0; i < markable.length; i++) {
            markable[i] = hasQuotes && !isReadAsText(schema.field(i).type());
        }
    }

    private static boolean isReadAsText(DataType type) {
        return switch (TextType.of(type)) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIMESTAMP, LOCAL_TIMESTAMP -> false;
            case NULL, STRING, BINARY, CAST, CALENDAR_INTERVAL, NESTED, VARIANT, OPAQUE -> true;
        };
    }

    /** Whether one of some adjacent rows holds nothing but NULLs. */
    static boolean occurIn(ColumnVector[] columns, int from, int count) {
        for (ColumnVector column : columns) {
            if (column.nulls == null) {
                return false;
            }
        }
        for (int row = from; row < from + count; row++) {
            int nulls = 0;
            while (nulls < columns.length && columns[nulls].isNull(row)) {
                nulls++;
            }
            if (nulls == columns.length) {
                return true;
            }
        }
        return false;
    }

    /**
     * Notes the columns that have a value in a batch that is about to be written. False if the batch has a row to mark, and
     * a column for that may still turn up in the rows before it.
     */
    boolean survey(ColumnarBatch batch) {
        return settled || note(batch) || !occurIn(batch.columns, 0, batch.size);
    }

    private synchronized boolean note(ColumnarBatch batch) {
        boolean proven = false;
        boolean all = true;
        for (int i = 0; i < markable.length; i++) {
            for (int row = 0; markable[i] && !hasValue[i] && row < batch.size; row++) {
                hasValue[i] = !batch.columns[i].isNull(row);
            }
            proven |= hasValue[i];
            all &= hasValue[i] || !markable[i];
        }
        settled = proven && all;
        return proven;
    }

    /** The column that gets the quotes in a row of NULLs. */
    synchronized int mark() {
        for (int i = 0; i < markable.length; i++) {
            if (hasValue[i]) {
                return i;
            }
        }
        for (int i = 0; i < markable.length; i++) {
            if (markable[i]) {
                unproven = i;
                return i;
            }
        }
        throw refusal();
    }

    synchronized void finish() {
        if (unproven >= 0 && !hasValue[unproven]) {
            throw refusal();
        }
    }

    private static SinterException refusal() {
        return new SinterException(
                "22004",
                "A row of nothing but NULLs would be read back as a blank row, and left out. Set the option `nullValue`"
                        + " to a text such as 'NULL', here and when reading, or to '' to write bare separators");
    }
}
