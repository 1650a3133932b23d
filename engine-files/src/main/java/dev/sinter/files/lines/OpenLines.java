package dev.sinter.files.lines;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.text.ScalarText;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import java.util.Arrays;

/**
 * Some lines of text that all grow at once, a column at a time. Each has a slot that is long enough for what its columns
 * usually need, so a column's loop checks no bounds and may store whole words. A line that needs more moves to the end.
 *
 * <pre>
 * 1,Lima.........22,Oslo........333,Pune.......     after two columns
 * </pre>
 */
public final class OpenLines {
    /** The most lines: few enough to stay in the first-level cache between columns. */
    static final int MOST = 256;

    /** What a loop may overwrite beyond its text. */
    private static final int OVERRUN = ScalarText.OVERRUN;

    private static final int MOST_SPARE_BYTES = 16 << 10;
    private static final int KEPT_BYTES = 1 << 20;

    /** It changes when a line moves. */
    public byte[] text = {};

    /** Where each line begins. */
    public final int[] starts = new int[MOST];

    /** Where each line goes on. */
    public final int[] ends = new int[MOST];

    public int count;

    /** What each slot has beyond the bytes that its columns were promised. */
    private final int[] spares = new int[MOST];

    private final int[] sizes = new int[MOST];
    private final MemoryBudget.Reservation memory;
    private byte[] packed = {};
    private int used;
    private int spare;
    private long extraBytes;

    OpenLines(MemoryBudget budget) {
        memory = budget.reservation("the lines to write");
    }

    /** What a line gets besides its columns' promises, going by the last lines. */
    int spare() {
        return spare + OVERRUN;
    }

    /** Starts lines, which are promised so many bytes each, and the lengths of their strings. */
    void open(int lines, int bytes, ColumnVector[] columns, int from) {
        count = lines;
        Arrays.fill(sizes, 0, lines, bytes + spare());
        Arrays.fill(spares, 0, lines, spare);
        for (ColumnVector column : columns) {
            if (column instanceof BytesVector strings) {
                promise(strings.lengths, from);
            }
        }
        long at = 0;
        for (int line = 0; line < lines; line++) {
            starts[line] = (int) at;
            ends[line] = (int) at;
            at += sizes[line];
        }
        used = 0;
        extraBytes = 0;
        take(at);
    }

    private void promise(int[] lengths, int from) {
        for (int line = 0; line < count; line++) {
            sizes[line] = Math.addExact(sizes[line], lengths[from + line]);
        }
    }

    private void take(long bytes) {
        if (used + bytes > text.length) {
            int length = ColumnVector.grown(text.length, used + bytes);
            memory.resize((long) length + packed.length);
            text = Arrays.copyOf(text, length);
        }
        used += (int) bytes;
    }

    /** Adds a mark to every line. */
    public void mark(Mark mark) {
        byte[] target = text;
        if (mark.length == 1) {
            byte only = mark.bytes[0];
            for (int line = 0; line < count; line++) {
                target[ends[line]++] = only;
            }
        } else if (mark.length > 0) {
            for (int line = 0; line < count; line++) {
                ends[line] = mark.write(target, ends[line]);
            }
        }
    }

    /** Adds one of two marks to every line, by whether its row is NULL in a column. */
    public void mark(ColumnVector column, int from, Mark ifPresent, Mark ifNull) {
        boolean[] nulls = column.nulls;
        if (nulls == null) {
            mark(ifPresent);
            return;
        }
        byte[] target = text;
        for (int line = 0; line < count; line++) {
            ends[line] = (nulls[from + line] ? ifNull : ifPresent).write(target, ends[line]);
        }
    }

    /** Adds text of any length to a line, in the place of so many promised bytes. */
    public void append(int line, byte[] bytes, int offset, int length, int promised) {
        widen(line, length - promised);
        System.arraycopy(bytes, offset, text, ends[line], length);
        ends[line] += length;
    }

    /** Promises a line more bytes. */
    public void widen(int line, long extra) {
        if (extra <= 0) {
            return;
        }
        extraBytes += extra;
        if (extra > spares[line]) {
            int more = Math.min(sizes[line], MOST_SPARE_BYTES);
            int start = used;
            take(sizes[line] + extra + more);
            System.arraycopy(text, starts[line], text, start, ends[line] - starts[line]);
            ends[line] += start - starts[line];
            starts[line] = start;
            sizes[line] = used - start;
            spares[line] += more;
        } else {
            spares[line] -= (int) extra;
        }
    }

    /** Hands the lines over as one text. */
    void close(LineWriter writer) {
        spare = (int) Math.min(MOST_SPARE_BYTES, extraBytes == 0 ? spare / 2 : 2 * extraBytes / count + 16);
        if (count == 1) {
            writer.emit(text, starts[0], ends[0] - starts[0]);
        } else {
            if (packed.length < used) {
                memory.resize(2L * text.length);
                packed = new byte[text.length];
            }
            writer.emit(packed, 0, pack());
        }
        if (text.length > KEPT_BYTES) {
            release();
        }
    }

    private int pack() {
        int at = 0;
        for (int line = 0; line < count; line++) {
            int length = ends[line] - starts[line];
            System.arraycopy(text, starts[line], packed, at, length);
            at += length;
        }
        return at;
    }

    void release() {
        text = new byte[0];
        packed = new byte[0];
        memory.release();
    }
}
