package dev.sinter.connect.arrow;

import dev.sinter.SinterException;
import dev.sinter.connect.arrow.SentField.Form;
import dev.sinter.memory.MemoryBudget.Reservation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.FieldNode;
import org.jspecify.annotations.Nullable;

/** Copies the fields of one batch into vectors, and reserves their memory first. */
final class BatchDecoder {
    /** In place of a number of rows: as many as the field has. */
    private static final int ALL = -1;

    /** A view holds a value of up to this many bytes itself. */
    private static final int INLINE_BYTES = 12;

    private final BatchParts parts;
    private final Map<Long, ColumnVector> dictionaries;
    private final Reservation memory;

    BatchDecoder(BatchParts parts, Map<Long, ColumnVector> dictionaries, Reservation memory) {
        this.parts = parts;
        this.dictionaries = dictionaries;
        this.memory = memory;
    }

    /**
     * Fills a new vector with the first rows of the next field.
     *
     * @param hidden marks the rows in which the enclosing struct is NULL, and which are so too whatever they hold
     */
    void decode(SentField field, ColumnVector out, int wanted, boolean @Nullable [] hidden) {
        FieldNode node = parts.node();
        int rows = rowsOf(node, wanted);
        boolean[] nulls = nulls(field, node, rows, hidden);
        switch (field.form()) {
            case NULL -> allocate(out, rows, nulls);
            case BITS -> booleans((BooleanVector) out, rows, nulls);
            case BYTES, FIXED_BYTES -> bytes(field, (BytesVector) out, rows, nulls);
            case BYTES_VIEW -> views((BytesVector) out, rows, nulls);
            case LIST, FIXED_LIST, LIST_VIEW -> lists(field, (RangeVector) out, rows, nulls);
            case STRUCT -> {
                for (int i = 0; i < field.children().size(); i++) {
                    decode(field.children().get(i), ((StructVector) out).fields[i], rows, nulls);
                }
                allocate(out, rows, nulls);
            }
            case VARIANT -> variants(field, (BytesVector) out, rows, nulls);
            case DICTIONARY -> coded(field, out, rows, nulls);
            default -> {
                ByteBuffer values = parts.buffer((long) rows * field.width());
                allocate(out, rows, nulls);
                NumberDecoder.decode(field, values, out, rows);
            }
        }
        out.size = rows;
    }

    private static int rowsOf(FieldNode node, int wanted) {
        int length = BatchParts.size(node.length(), "a field");
        if (length < wanted) {
            throw new DamagedStream("a field has " + length + " rows in place of " + wanted);
        }
        return wanted == ALL ? length : wanted;
    }

    private boolean @Nullable [] nulls(SentField field, FieldNode node, int rows, boolean @Nullable [] hidden) {
        boolean marked = field.form() != Form.NULL && node.nullCount() != 0;
        ByteBuffer validity = field.form() == Form.NULL ? null : parts.buffer(marked ? (rows + 7L) / 8 : 0);
        if (validity != null && !marked && hidden == null) {
            return null;
        }
        memory.grow(rows);
        boolean[] nulls = hidden == null ? new boolean[rows] : Arrays.copyOf(hidden, rows);
        if (validity == null) {
            Arrays.fill(nulls, true);
        } else if (marked) {
            for (int row = 0; row < rows; row++) {
                nulls[row] |= !bit(validity, row);
            }
        }
        return nulls;
    }

    private static boolean bit(ByteBuffer bits, int index) {
        return ((bits.get(index >>> 3) >> (index & 7)) & 1) != 0;
    }

    private void allocate(ColumnVector out, int rows, boolean @Nullable [] nulls) {
        int width = switch (out.type.layout()) {
            case BOOLEAN -> 1;
            case INT, FLOAT -> Integer.BYTES;
            case WIDE -> 2 * Long.BYTES;
            default -> Long.BYTES;
        };
        memory.grow(out instanceof StructVector ? 0 : (long) rows * width);
        out.ensureCapacity(rows);
        out.nulls = nulls;
    }

    private void booleans(BooleanVector out, int rows, boolean @Nullable [] nulls) {
        ByteBuffer bits = parts.buffer((rows + 7L) / 8);
        allocate(out, rows, nulls);
        for (int row = 0; row < rows; row++) {
            out.values[row] = bit(bits, row);
        }
    }

    /** Without rows, a writer may leave out even the first offset. */
    private ByteBuffer offsets(int rows, int width) {
        return parts.buffer(rows == 0 ? 0 : (rows + 1L) * width);
    }

    private void bytes(SentField field, BytesVector out, int rows, boolean @Nullable [] nulls) {
        ByteBuffer offsets = field.form() == Form.BYTES ? offsets(rows, field.width()) : null;
        ByteBuffer data = parts.buffer(offsets == null ? (long) rows * field.width() : 0);
        allocate(out, rows, nulls);
        if (rows == 0) {
            return;
        }
        long first = offset(field, offsets, 0);
        long start = first;
        for (int row = 0; row < rows; row++) {
            long end = offset(field, offsets, row + 1);
            checkRange(start, end, data.limit());
            if (!out.isNull(row)) {
                ValueLimits.checkValue(end - start);
                out.starts[row] = (int) (start - first);
                out.lengths[row] = (int) (end - start);
            }
            start = end;
        }
        memory.grow(start - first);
        int at = out.takeBytes(start - first);
        data.get((int) first, out.data, at, (int) (start - first));
    }

    private static long offset(SentField field, @Nullable ByteBuffer offsets, int row) {
        return offsets == null ? (long) row * field.width() : NumberDecoder.signed(offsets, row, field.width());
    }

    private static void checkRange(long start, long end, int limit) {
        if (start < 0 || end < start || end > limit) {
            throw new DamagedStream("a value runs from " + start + " to " + end + " of " + limit);
        }
    }

    /** A view is a length and then either the bytes, or their first four with a buffer's number and an offset. */
    private void views(BytesVector out, int rows, boolean @Nullable [] nulls) {
        ByteBuffer views = parts.buffer(16L * rows);
        List<ByteBuffer> buffers = new ArrayList<>();
        for (long left = parts.viewBuffers(); left > 0; left--) {
            buffers.add(parts.buffer(0));
        }
        allocate(out, rows, nulls);
        for (int row = 0; row < rows; row++) {
            int length = out.isNull(row) ? 0 : BatchParts.size(views.getInt(16 * row), "a value");
            if (length > INLINE_BYTES) {
                int buffer = views.getInt(16 * row + 8);
                long start = views.getInt(16 * row + 12);
                checkRange(
                        start,
                        start + length,
                        buffer >= 0 && buffer < buffers.size()
                                ? buffers.get(buffer).limit()
                                : 0);
                ValueLimits.checkValue(length);
            }
            out.lengths[row] = length;
        }
        long total = out.bytesOf(0, rows);
        memory.grow(total);
        int at = out.takeBytes(total);
        for (int row = 0; row < rows; row++) {
            int length = out.lengths[row];
            if (length > INLINE_BYTES) {
                buffers.get(views.getInt(16 * row + 8)).get(views.getInt(16 * row + 12), out.data, at, length);
            } else {
                views.get(16 * row + 4, out.data, at, length);
            }
            out.starts[row] = at;
            at += length;
        }
    }

    private void lists(SentField field, RangeVector out, int rows, boolean @Nullable [] nulls) {
        boolean viewed = field.form() == Form.LIST_VIEW;
        ByteBuffer offsets = null;
        if (field.form() != Form.FIXED_LIST) {
            offsets = viewed ? parts.buffer((long) rows * field.width()) : offsets(rows, field.width());
        }
        ByteBuffer sizes = viewed ? parts.buffer((long) rows * field.width()) : null;
        if (out instanceof MapVector map) {
            entries(field.children().get(0), map);
        } else {
            decode(field.children().get(0), out.children[0], ALL, null);
        }
        allocate(out, rows, nulls);
        long viewedBytes = 0;
        for (int row = 0; row < rows; row++) {
            if (!out.isNull(row)) {
                long start = offset(field, offsets, row);
                long end = sizes == null ? offset(field, offsets, row + 1) : start + offset(field, sizes, row);
                checkRange(start, end, out.children[0].size);
                out.starts[row] = (int) start;
                out.lengths[row] = (int) (end - start);
                viewedBytes += viewed ? out.weigh(row, 1) : 0;
            }
        }
        // Views may share their elements, which each copy of the rows then repeats.
        memory.grow(viewedBytes);
        if (out instanceof MapVector map) {
            checkKeys(map, rows);
        }
    }

    private void entries(SentField entry, MapVector out) {
        FieldNode node = parts.node();
        int count = rowsOf(node, ALL);
        boolean[] nulls = nulls(entry, node, count, null);
        decode(entry.children().get(0), out.keys, count, nulls);
        decode(entry.children().get(1), out.values, count, nulls);
    }

    /** Arrow allows a key twice, but the engine's functions rely on keys that differ. */
    private void checkKeys(MapVector maps, int rows) {
        ColumnVector keys = maps.keys;
        int[] slots = {};
        for (int row = 0; row < rows; row++) {
            int mask = BatchParts.size(4L * Integer.highestOneBit(maps.lengths[row]), "a map") - 1;
            if (mask >= slots.length) {
                memory.grow(4L * (mask + 1 - slots.length));
                slots = new int[mask + 1];
            }
            Arrays.fill(slots, 0, mask + 1, -1);
            for (int key = maps.starts[row]; key < maps.starts[row] + maps.lengths[row]; key++) {
                if (keys.isNull(key)) {
                    throw new SinterException("2200E", "a map's key is NULL");
                }
                int slot = (int) keys.hash(key) & mask;
                for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
                    if (keys.compare(key, keys, slots[slot]) == 0) {
                        throw new SinterException("22023", "a map has one key twice");
                    }
                }
                slots[slot] = key;
            }
        }
    }

    private void variants(SentField field, BytesVector out, int rows, boolean @Nullable [] nulls) {
        BytesVector values = new BytesVector(AtomicType.BINARY, 0);
        BytesVector metadata = new BytesVector(AtomicType.BINARY, 0);
        for (SentField part : field.children()) {
            decode(part, part.name().equals("value") ? values : metadata, rows, nulls);
        }
        allocate(out, rows, nulls);
        long total = values.bytesOf(0, rows) + metadata.bytesOf(0, rows);
        memory.grow(total);
        out.reserveBytes(total);
        VariantCheck check = new VariantCheck(new Value());
        Value first = new Value();
        Value second = new Value();
        for (int row = 0; row < rows; row++) {
            if (!out.isNull(row)) {
                Value variant = metadata.isNull(row) || values.isNull(row)
                        ? VariantCheck.damaged(first)
                        : check.admit(metadata.read(row, first), values.read(row, second));
                if (!Variant.isSound(variant.bytes, variant.offset, variant.length)) {
                    throw new SinterException("22023", "a variant is malformed");
                }
                out.set(row, variant.bytes, variant.offset, variant.length);
            }
        }
    }

    private void coded(SentField field, ColumnVector out, int rows, boolean @Nullable [] nulls) {
        ByteBuffer indexes = parts.buffer((long) rows * field.width());
        ColumnVector entries = dictionaries.getOrDefault(field.parameter(), out);
        int known = entries.size;
        boolean varies = out.type.layout() == Layout.BYTES || out.type.layout() == Layout.NESTED;
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                long index = NumberDecoder.integer(field.children().get(0), indexes, row);
                if (index < 0 || index >= known) {
                    throw new DamagedStream("a row is entry " + index + " of a dictionary of " + known);
                }
                bytes += varies ? entries.weigh((int) index, 1) : 0;
            }
        }
        memory.grow(bytes);
        allocate(out, rows, null);
        Value entry = new Value();
        for (int row = 0; row < rows; row++) {
            out.append(
                    nulls != null && nulls[row]
                            ? entry.setNull()
                            : entries.read(
                                    (int) NumberDecoder.integer(field.children().get(0), indexes, row), entry));
        }
    }
}
