package dev.sinter.variant.binary;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/**
 * Builds one variant after another in the same memory. For <code>{"a": [1]}</code>:
 *
 * <pre>
 * start(); open(); key(a); open(); element(); addLong(1); closeArray(); closeObject(); finish(out);
 * </pre>
 *
 * A container's header depends on its items, so closing it moves them up to make room.
 */
public final class VariantBuilder {
    private static final int FEW_FIELDS = 16;
    private static final int DECIMAL4_DIGITS = 9;

    private final Value memory;
    private final KeyList keys;
    private final Value held = new Value();
    private byte[] data = {};
    private int size;

    /** The items of all open containers: a key's number in the high half, and the value's position in the low. */
    private long[] items = new long[16];

    private int itemCount;

    /** For each open container, its first item in the high half and its position in the low. */
    private long[] opened = new long[8];

    private int depth;
    private int repeatedKey;

    /** The builder's memory counts against the query of {@code caller}. */
    public VariantBuilder(Value caller) {
        memory = caller.sibling();
        keys = new KeyList(caller.sibling());
    }

    public VariantBuilder start() {
        keys.clear();
        size = 0;
        itemCount = 0;
        depth = 0;
        return this;
    }

    /** Puts the variant into a holder's own array. */
    public Value finish(Value out) {
        long metadata = keys.metadataBytes();
        requireRoom(metadata + size);
        byte[] bytes = out.buffer(metadata + size);
        keys.write(bytes);
        System.arraycopy(data, 0, bytes, (int) metadata, size);
        return out.setBytes(bytes, 0, (int) metadata + size);
    }

    /** Builds a variant of one value in another, with only the keys that it needs. */
    public Value extract(Variant source, int at, Value out) {
        start().copy(source, at);
        return finish(out);
    }

    public void addNull() {
        primitive(Headers.NULL, 0);
    }

    public void addBoolean(boolean truth) {
        primitive(truth ? Headers.TRUE : Headers.FALSE, 0);
    }

    public void addLong(long number) {
        int doublings = number == (byte) number ? 0 : number == (short) number ? 1 : number == (int) number ? 2 : 3;
        primitive(Headers.INT8 + doublings, number);
    }

    public void addDouble(double number) {
        primitive(Headers.DOUBLE, Double.doubleToLongBits(number));
    }

    public void addDecimal(long high, long low, int scale) {
        int type = Headers.DECIMAL16;
        if (scale <= DecimalType.MAX_LONG_PRECISION && Decimals.fits(high, low, DecimalType.MAX_LONG_PRECISION)) {
            boolean small = scale <= DECIMAL4_DIGITS && Decimals.fits(high, low, DECIMAL4_DIGITS);
            type = small ? Headers.DECIMAL4 : Headers.DECIMAL8;
        }
        int width = Headers.width(type) - 1;
        int at = take(2 + width);
        data[at] = (byte) (type << 2);
        data[at + 1] = (byte) scale;
        at = Headers.put(data, at + 2, low, Math.min(width, Long.BYTES));
        Headers.put(data, at, high, width - Long.BYTES);
    }

    public void addString(Value text) {
        if (text.length > Headers.MAX_SHORT_STRING) {
            primitive(Headers.STRING, text.length);
        } else {
            int at = take(1);
            data[at] = (byte) (text.length << 2 | Headers.SHORT_STRING);
        }
        append(text.bytes, text.offset, text.length);
    }

    /** Adds a timestamp in nanoseconds, with or without a time zone. */
    public void addNanos(long nanos, boolean zoned) {
        primitive(zoned ? Headers.TIMESTAMP_NANOS : Headers.TIMESTAMP_NTZ_NANOS, nanos);
    }

    public void addUuid(UUID id) {
        int at = take(1 + 2 * Long.BYTES);
        data[at] = (byte) (Headers.UUID << 2);
        ByteBuffer.wrap(data, at + 1, 2 * Long.BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits());
    }

    /** Adds a value, which may be NULL, of a type that {@link VariantKind} has a kind for. */
    public void addScalar(Value value, DataType type) {
        if (value.isNull) {
            addNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> addBoolean(value.isTrue());
            case BYTE, SHORT, INT, LONG -> addLong(value.low);
            case FLOAT -> primitive(Headers.FLOAT, Float.floatToIntBits((float) value.real));
            case DOUBLE -> addDouble(value.real);
            case DECIMAL ->
                addDecimal(
                        type.layout() == Layout.WIDE ? value.high : value.low >> 63,
                        value.low,
                        ((DecimalType) type).scale());
            case STRING -> addString(value);
            case BINARY -> {
                primitive(Headers.BINARY, value.length);
                append(value.bytes, value.offset, value.length);
            }
            case DATE -> primitive(Headers.DATE, value.low);
            case TIME -> primitive(Headers.TIME, value.low / 1000);
            case TIMESTAMP -> primitive(Headers.TIMESTAMP, value.low);
            case TIMESTAMP_NTZ -> primitive(Headers.TIMESTAMP_NTZ, value.low);
            default -> throw SinterException.unsupported("a value of type " + type.sql() + " in a variant");
        }
    }

    /** Adds a value of another variant. */
    public void copy(Variant source, int at) {
        VariantKind kind = source.kind(at);
        if (!kind.isContainer()) {
            append(source.bytes, at, source.size(at));
            return;
        }
        open();
        for (int i = 0, count = source.count(at); i < count; i++) {
            announce(source, at, i);
            copy(source, source.item(at, i));
        }
        close(kind);
    }

    /** Starts an element, or a field with the same key, for an item of another variant's container. */
    public void announce(Variant source, int container, int index) {
        if (source.kind(container) == VariantKind.OBJECT) {
            key(source.key(container, index, held));
        } else {
            element();
        }
    }

    /** Starts an array or an object. */
    public void open() {
        if (depth == Variant.MAX_DEPTH) {
            throw new SinterException("54001", "A variant may be nested " + Variant.MAX_DEPTH + " levels deep");
        }
        if (depth == opened.length) {
            opened = Arrays.copyOf(opened, 2 * depth);
        }
        opened[depth++] = (long) itemCount << 32 | size;
    }

    /** Comes before each element of an array. */
    public void element() {
        item(0);
    }

    /** Comes before each value of an object. */
    public void key(Value key) {
        key(key.bytes, key.offset, key.length);
    }

    public void key(byte[] key, int offset, int length) {
        memory.spend(length >>> 4);
        item(keys.idOf(key, offset, length));
    }

    /** Adds so many elements that are null. */
    public void pad(int count) {
        requireRoom(size + (1L + Headers.widthOf(count)) * count);
        for (int i = 0; i < count; i++) {
            element();
            addNull();
        }
    }

    private void item(int id) {
        if (itemCount == items.length) {
            items = Arrays.copyOf(items, memory.scratch(items.length, 2L * items.length, Long.BYTES));
        }
        items[itemCount++] = (long) id << 32 | size;
    }

    /** Ends an array or an object. A key that repeats is an error. */
    public void close(VariantKind container) {
        if (container == VariantKind.ARRAY) {
            closeArray();
        } else if (!closeObject()) {
            throw repeated(keys.key(repeatedKey, held).string());
        }
    }

    public static SinterException repeated(String key) {
        return new SinterException("22023", "An object in a variant cannot have the key `" + key + "` twice")
                .named("VARIANT_DUPLICATE_KEY");
    }

    public void closeArray() {
        writeHeader(0);
    }

    /** Says whether the object's keys are distinct. If not, the variant must be given up. */
    public boolean closeObject() {
        int first = high(opened[depth - 1]);
        sort(first, itemCount - first);
        boolean distinct = true;
        int greatest = 0;
        for (int i = first; i < itemCount; i++) {
            greatest = Math.max(greatest, high(items[i]));
            if (i > first && high(items[i]) == high(items[i - 1])) {
                repeatedKey = high(items[i]);
                distinct = false;
            }
        }
        writeHeader(Headers.widthOf(greatest));
        return distinct;
    }

    private void writeHeader(int idWidth) {
        int first = high(opened[--depth]);
        int start = (int) opened[depth];
        int count = itemCount - first;
        int length = size - start;
        int width = Headers.widthOf(length);
        int large = count > 0xFF ? 1 : 0;
        long header = 2 + 3 * large + (long) count * idWidth + (count + 1L) * width;
        take(header);
        memory.spend(count + (length >>> 6));
        System.arraycopy(data, start, data, start + (int) header, length);
        int form = idWidth == 0 ? Headers.ARRAY | large << 4 : Headers.OBJECT | (idWidth - 1) << 4 | large << 6;
        data[start] = (byte) (form | (width - 1) << 2);
        int at = Headers.put(data, start + 1, count, 1 + 3 * large);
        for (int i = first; idWidth > 0 && i < itemCount; i++) {
            at = Headers.put(data, at, high(items[i]), idWidth);
        }
        for (int i = first; i < itemCount; i++) {
            at = Headers.put(data, at, (int) items[i] - start, width);
        }
        Headers.put(data, at, length, width);
        itemCount = first;
    }

    /** In place, by insertion while that moves little, as for keys that are few or in order, and otherwise by a heap. */
    private void sort(int first, int count) {
        long moves = (long) FEW_FIELDS * count;
        for (int i = first + 1; i < first + count && moves >= 0; i++) {
            for (int at = i; at > first && precedes(at, at - 1); at--, moves--) {
                swap(at, at - 1);
            }
        }
        if (moves >= 0) {
            return;
        }
        for (int i = count / 2 - 1; i >= 0; i--) {
            sink(first, i, count);
        }
        for (int end = count - 1; end > 0; end--) {
            swap(first, first + end);
            sink(first, 0, end);
            memory.spend(FEW_FIELDS);
        }
    }

    private void sink(int first, int from, int count) {
        for (int parent = from, child = 2 * from + 1; child < count; parent = child, child = 2 * child + 1) {
            if (child + 1 < count && precedes(first + child, first + child + 1)) {
                child++;
            }
            if (!precedes(first + parent, first + child)) {
                return;
            }
            swap(first + parent, first + child);
        }
    }

    private boolean precedes(int left, int right) {
        return keys.compare(high(items[left]), high(items[right])) < 0;
    }

    private void swap(int left, int right) {
        long item = items[left];
        items[left] = items[right];
        items[right] = item;
    }

    private static int high(long pair) {
        return (int) (pair >>> 32);
    }

    private void primitive(int type, long content) {
        int at = take(1 + Headers.width(type));
        data[at] = (byte) (type << 2);
        Headers.put(data, at + 1, content, Headers.width(type));
    }

    private void append(byte[] bytes, int offset, int length) {
        int at = take(length);
        System.arraycopy(bytes, offset, data, at, length);
    }

    private int take(long count) {
        if (size + count > data.length) {
            requireRoom(size + count);
            data = memory.buffer(size + count);
        }
        size += (int) count;
        return size - (int) count;
    }

    static void requireRoom(long bytes) {
        if (bytes > Variant.MAX_BYTES) {
            throw new SinterException("54000", "A variant may take " + (Variant.MAX_BYTES >> 20) + " MiB");
        }
    }
}
