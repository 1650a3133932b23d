package dev.sinter.connect.arrow;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.function.text.Utf8;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.text.Utf8Check;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.types.TypeKind;
import dev.sinter.variant.binary.Variant;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers the rows of one Arrow field in its buffers. These form the same tree as {@link ArrowField}s do. */
final class FieldBuffers {
    final List<FieldBuffers> children = new ArrayList<>();
    int rows;
    int nulls;

    private final DataType type;
    private final int offsetBytes;
    private final OutputBuffer validity = new OutputBuffer();
    private final OutputBuffer offsets = new OutputBuffer();
    private final OutputBuffer values = new OutputBuffer();

    FieldBuffers(ArrowField field, boolean largeVarTypes) {
        type = field.type();
        offsetBytes = switch (type.kind()) {
            case STRING, BINARY -> largeVarTypes ? Long.BYTES : Integer.BYTES;
            case ARRAY, MAP -> Integer.BYTES;
            default -> 0;
        };
        for (ArrowField child : field.children()) {
            children.add(new FieldBuffers(child, largeVarTypes));
        }
        clear();
    }

    /** The buffers in the format's order. Without NULLs, the first is empty. */
    List<OutputBuffer> buffers() {
        return switch (type.kind()) {
            case NULL -> List.of();
            case STRING, BINARY -> List.of(validity, offsets, values);
            case ARRAY, MAP -> List.of(validity, offsets);
            case STRUCT, VARIANT -> List.of(validity);
            default -> List.of(validity, values);
        };
    }

    long bytes() {
        long bytes = (long) validity.size + offsets.size + values.size;
        for (FieldBuffers child : children) {
            bytes += child.bytes();
        }
        return bytes;
    }

    void clear() {
        rows = 0;
        nulls = 0;
        validity.clear();
        offsets.clear();
        values.clear();
        offsets.append(new byte[offsetBytes], 0, offsetBytes);
        children.forEach(FieldBuffers::clear);
    }

    void append(ColumnVector vector, int from, int count) {
        if (type == AtomicType.NULL) {
            rows += count;
            nulls = rows;
            return;
        }
        int nullsBefore = nulls;
        appendValidity(vector, from, count);
        switch (type.kind()) {
            case BOOLEAN -> {
                values.extendBits((long) rows + count, false);
                values.flipBits(rows, ((BooleanVector) vector).values, from, count);
            }
            case STRING, BINARY -> appendBytes((BytesVector) vector, from, count);
            case VARIANT -> appendVariants((BytesVector) vector, from, count);
            case ARRAY, MAP -> appendRanges((RangeVector) vector, from, count);
            case STRUCT -> {
                for (int i = 0; i < children.size(); i++) {
                    children.get(i).append(((StructVector) vector).fields[i], from, count);
                }
            }
            default -> {
                int start = values.size;
                appendNumbers(vector, from, count);
                if (nulls > nullsBefore) {
                    blankNulls(vector, from, count, start);
                }
            }
        }
        rows += count;
    }

    private void appendValidity(ColumnVector vector, int from, int count) {
        boolean[] marks = vector.nulls;
        if (nulls > 0 || (marks != null && anyOf(marks, from, count))) {
            validity.extendBits((long) rows + count, true);
            nulls += marks == null ? 0 : validity.flipBits(rows, marks, from, count);
        }
    }

    private static boolean anyOf(boolean[] marks, int from, int count) {
        for (int row = from; row < from + count; row++) {
            if (marks[row]) {
                return true;
            }
        }
        return false;
    }

    /** The slot of a NULL may hold a number from a row that the client is not meant to see. */
    private void blankNulls(ColumnVector vector, int from, int count, int start) {
        int width = (values.size - start) / count;
        for (int i = 0; i < count; i++) {
            if (vector.isNull(from + i)) {
                Arrays.fill(values.bytes, start + i * width, start + (i + 1) * width, (byte) 0);
            }
        }
    }

    private void appendNumbers(ColumnVector vector, int from, int count) {
        if (type == AtomicType.BYTE || type == AtomicType.SHORT) {
            appendNarrow(((IntVector) vector).values, from, count);
        } else if (type.kind() == TypeKind.DECIMAL) {
            appendDecimals(vector, from, count);
        } else if (vector instanceof IntVector ints) {
            values.extend(4L * count).asIntBuffer().put(ints.values, from, count);
        } else if (vector instanceof LongVector longs) {
            values.extend(8L * count).asLongBuffer().put(longs.values, from, count);
        } else if (vector instanceof FloatVector floats) {
            values.extend(4L * count).asFloatBuffer().put(floats.values, from, count);
        } else if (vector instanceof DoubleVector doubles) {
            values.extend(8L * count).asDoubleBuffer().put(doubles.values, from, count);
        } else {
            appendIntervals((WideVector) vector, from, count);
        }
    }

    private void appendNarrow(int[] numbers, int from, int count) {
        boolean single = type == AtomicType.BYTE;
        ByteBuffer out = values.extend(single ? count : 2L * count);
        for (int i = 0; i < count; i++) {
            if (single) {
                out.put(i, (byte) numbers[from + i]);
            } else {
                out.putShort(2 * i, (short) numbers[from + i]);
            }
        }
    }

    private void appendDecimals(ColumnVector vector, int from, int count) {
        ByteBuffer out = values.extend(16L * count);
        if (vector instanceof WideVector wide) {
            for (int i = 0; i < count; i++) {
                out.putLong(16 * i, wide.lows[from + i]).putLong(16 * i + 8, wide.highs[from + i]);
            }
        } else {
            long[] unscaled = ((LongVector) vector).values;
            for (int i = 0; i < count; i++) {
                out.putLong(16 * i, unscaled[from + i]).putLong(16 * i + 8, unscaled[from + i] >> 63);
            }
        }
    }

    private void appendIntervals(WideVector vector, int from, int count) {
        ByteBuffer out = values.extend(16L * count);
        for (int row = from; row < from + count; row++) {
            long micros = vector.isNull(row) ? 0 : vector.lows[row];
            if (micros > Long.MAX_VALUE / 1000 || micros < Long.MIN_VALUE / 1000) {
                throw new SinterException(
                        "22015",
                        "An interval of " + micros + " microseconds is too long for Arrow, which counts nanoseconds");
            }
            out.putInt(CalendarIntervals.months(vector.highs[row]))
                    .putInt(CalendarIntervals.days(vector.highs[row]))
                    .putLong(micros * 1000);
        }
    }

    private void appendBytes(BytesVector vector, int from, int count) {
        int start = values.size;
        ByteBuffer ends = offsets.extend((long) offsetBytes * count);
        // The check of UTF-8 reads whole words.
        values.reserve(vector.bytesOf(from, count) + 2 * Long.BYTES);
        byte[] out = values.bytes;
        // Strings that lie end to end are copied as one run.
        int runStart = 0;
        int runLength = 0;
        int written = start;
        boolean startsCharacters = true;
        for (int i = 0; i < count; i++) {
            int length = vector.isNull(from + i) ? 0 : vector.lengths[from + i];
            if (length > 0) {
                int at = vector.starts[from + i];
                if (at != runStart + runLength) {
                    System.arraycopy(vector.data, runStart, out, written, runLength);
                    written += runLength;
                    runStart = at;
                    runLength = 0;
                }
                runLength += length;
                startsCharacters &= !Utf8.isContinuation(vector.data[at]);
            }
            putOffset(ends, i, written + runLength);
        }
        System.arraycopy(vector.data, runStart, out, written, runLength);
        values.size = written + runLength;
        if (type == AtomicType.STRING
                && !(startsCharacters && Utf8Check.validEnd(out, start, values.size) >= values.size)) {
            values.size = start;
            appendRepaired(vector, from, count, ends);
        }
    }

    /** Arrow's strings must be UTF-8, and pyarrow fails on any that are not. */
    private void appendRepaired(BytesVector vector, int from, int count, ByteBuffer ends) {
        Value valid = new Value();
        for (int i = 0; i < count; i++) {
            if (!vector.isNull(from + i)) {
                Utf8Validation.makeValid(vector.data, vector.starts[from + i], vector.lengths[from + i], valid);
                values.append(valid.bytes, valid.offset, valid.length);
            }
            putOffset(ends, i, values.size);
        }
    }

    private void putOffset(ByteBuffer ends, int index, int offset) {
        if (offsetBytes == Long.BYTES) {
            ends.putLong(8 * index, offset);
        } else {
            ends.putInt(4 * index, offset);
        }
    }

    private void appendVariants(BytesVector vector, int from, int count) {
        BytesVector value = new BytesVector(AtomicType.BINARY, count);
        BytesVector metadata = new BytesVector(AtomicType.BINARY, count);
        value.borrow(vector.data);
        metadata.borrow(vector.data);
        Variant variant = new Variant();
        for (int i = 0; i < count; i++) {
            if (!vector.isNull(from + i)) {
                int start = vector.starts[from + i];
                int root = variant.load(vector.data, start, vector.lengths[from + i]);
                metadata.starts[i] = start;
                metadata.lengths[i] = root - start;
                value.starts[i] = root;
                value.lengths[i] = start + vector.lengths[from + i] - root;
            }
        }
        children.get(0).append(value, 0, count);
        children.get(1).append(metadata, 0, count);
    }

    private void appendRanges(RangeVector vector, int from, int count) {
        ByteBuffer ends = offsets.extend(4L * count);
        FieldBuffers parts = children.get(0);
        int runStart = 0;
        int runLength = 0;
        for (int row = from; row < from + count; row++) {
            if (!vector.isNull(row) && vector.lengths[row] > 0) {
                if (vector.starts[row] != runStart + runLength) {
                    appendParts(vector, runStart, runLength);
                    runStart = vector.starts[row];
                    runLength = 0;
                }
                runLength += vector.lengths[row];
            }
            ends.putInt(parts.rows + runLength);
        }
        appendParts(vector, runStart, runLength);
    }

    private void appendParts(RangeVector vector, int from, int count) {
        FieldBuffers parts = children.get(0);
        if (type.kind() == TypeKind.ARRAY) {
            parts.append(vector.children[0], from, count);
        } else {
            parts.children.get(0).append(vector.children[0], from, count);
            parts.children.get(1).append(vector.children[1], from, count);
            parts.rows += count;
        }
    }

    /** Unmarks the NULLs that NOT NULL fields have only because their struct is NULL, since pyarrow refuses them. */
    void hideInheritedNulls(ArrowField field) {
        if (!field.nullable() && type != AtomicType.NULL) {
            nulls = 0;
            validity.clear();
        }
        for (int i = 0; i < children.size(); i++) {
            children.get(i).hideInheritedNulls(field.children().get(i));
        }
    }

    /** Whether this field, or one inside it, has a NULL though it is declared NOT NULL. The fields of a NULL are NULL. */
    boolean contradicts(ArrowField field, int inheritedNulls) {
        boolean found = !field.nullable() && nulls > inheritedNulls;
        for (int i = 0; i < children.size() && !found; i++) {
            found = children.get(i).contradicts(field.children().get(i), type instanceof StructType ? nulls : 0);
        }
        return found;
    }
}
