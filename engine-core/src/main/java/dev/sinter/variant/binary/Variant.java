package dev.sinter.variant.binary;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** A reusable view of one sound variant. Its values are named by their positions, starting with that from {@link #load}. */
public final class Variant {
    /** The most arrays and objects around a value. */
    public static final int MAX_DEPTH = 1000;

    public static final int MAX_BYTES = 128 << 20;

    /** In place of the position of a value that is not there. */
    public static final int ABSENT = -1;

    private static final int NANOS_PER_MICRO = 1000;

    byte[] bytes = {};
    int keyCount;

    private int keyWidth;
    private int keyOffsets;
    private int keyBytes;

    /** Whether these bytes are a variant, rather than what {@link VariantCheck} leaves of a damaged one. */
    public static boolean isSound(byte[] bytes, int offset, int length) {
        return length > 0 && (bytes[offset] & 0x0F) == Headers.VERSION;
    }

    /** Turns to a variant, and returns the position of its value, which is where its metadata ends. */
    public int load(byte[] variant, int offset, int length) {
        if (!isSound(variant, offset, length)) {
            throw new SinterException("22023", "A variant's bytes are damaged; is_valid_variant tells which are sound");
        }
        bytes = variant;
        keyWidth = ((variant[offset] & 0xFF) >>> 6) + 1;
        keyCount = Headers.unsigned(variant, offset + 1, keyWidth);
        keyOffsets = offset + 1 + keyWidth;
        keyBytes = keyOffsets + (keyCount + 1) * keyWidth;
        return keyStart(keyCount);
    }

    public int load(Value variant) {
        return load(variant.bytes, variant.offset, variant.length);
    }

    public VariantKind kind(int at) {
        return Headers.kind(bytes[at]);
    }

    /** The bytes that a value takes. */
    int size(int at) {
        int detail = Headers.detail(bytes[at]);
        return switch (Headers.basic(bytes[at])) {
            case Headers.SHORT_STRING -> 1 + detail;
            case Headers.PRIMITIVE ->
                1
                        + Headers.width(detail)
                        + (detail == Headers.STRING || detail == Headers.BINARY
                                ? Headers.unsigned(bytes, at + 1, Integer.BYTES)
                                : 0);
            default -> item(at, count(at)) - at;
        };
    }

    /** The number of an array's elements or an object's fields. */
    public int count(int container) {
        return Headers.unsigned(bytes, container + 1, Headers.countWidth(bytes[container]));
    }

    /** The position of an element, or of a field's value. Fields are in the order of their keys. */
    public int item(int container, int index) {
        byte header = bytes[container];
        int count = count(container);
        int width = Headers.offsetWidth(header);
        int offsets = container + 1 + Headers.countWidth(header) + count * Headers.idWidth(header);
        return offsets + (count + 1) * width + Headers.unsigned(bytes, offsets + index * width, width);
    }

    /** Points a holder at a field's key. */
    public Value key(int object, int index, Value out) {
        int id = keyId(object, index);
        int start = keyStart(id);
        return out.setBytes(bytes, start, keyStart(id + 1) - start);
    }

    int keyId(int object, int index) {
        int width = Headers.idWidth(bytes[object]);
        return Headers.unsigned(bytes, object + 1 + Headers.countWidth(bytes[object]) + index * width, width);
    }

    int keyStart(int id) {
        return keyBytes + Headers.unsigned(bytes, keyOffsets + id * keyWidth, keyWidth);
    }

    /** Which of an object's fields has a key, or {@link #ABSENT}. */
    public int indexOf(int object, byte[] key) {
        int low = 0;
        int high = count(object) - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int id = keyId(object, middle);
            int order = compareKeys(bytes, keyStart(id), keyStart(id + 1), key, 0, key.length);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ABSENT;
    }

    /** Orders UTF-8 as Java orders strings, which is how Spark lists and searches an object's keys. */
    static int compareKeys(byte[] left, int from, int to, byte[] right, int rightFrom, int rightTo) {
        int at = Arrays.mismatch(left, from, to, right, rightFrom, rightTo);
        if (at < 0 || from + at == to || rightFrom + at == rightTo) {
            return (to - from) - (rightTo - rightFrom);
        }
        return rank(left[from + at]) - rank(right[rightFrom + at]);
    }

    /** The characters from U+E000 to U+FFFF come after the surrogates that stand for higher ones. */
    private static int rank(byte lead) {
        return (lead & 0xFE) == 0xEE ? lead & 0x1FF : lead & 0xFF;
    }

    /** The type of what {@link #scalar} gives. A decimal has as many digits as it needs. */
    public DataType type(int at) {
        if (kind(at) != VariantKind.DECIMAL) {
            return kind(at).type();
        }
        Value digits = new Value();
        int scale = decimal(at, digits);
        int precision = Math.max(1, scale);
        while (!Decimals.fits(digits.high, digits.low, precision)) {
            precision++;
        }
        return new DecimalType(precision, scale);
    }

    /** Fills a holder with a value that is no array or object. Timestamps are cut to microseconds. */
    public Value scalar(int at, Value out) {
        int detail = Headers.detail(bytes[at]);
        if (Headers.basic(bytes[at]) == Headers.SHORT_STRING) {
            return out.setBytes(bytes, at + 1, detail);
        }
        return switch (detail) {
            case Headers.NULL -> out.setNull();
            case Headers.TRUE, Headers.FALSE -> out.setBoolean(detail == Headers.TRUE);
            case Headers.FLOAT -> out.setDouble(Float.intBitsToFloat((int) stored(at)));
            case Headers.DOUBLE -> out.setDouble(Double.longBitsToDouble(stored(at)));
            case Headers.DECIMAL4, Headers.DECIMAL8, Headers.DECIMAL16 -> {
                decimal(at, out);
                yield out;
            }
            case Headers.STRING, Headers.BINARY -> out.setBytes(bytes, at + 1 + Integer.BYTES, (int) stored(at));
            case Headers.TIME -> out.setLong(stored(at) * NANOS_PER_MICRO);
            case Headers.TIMESTAMP_NANOS, Headers.TIMESTAMP_NTZ_NANOS ->
                out.setLong(Math.floorDiv(stored(at), NANOS_PER_MICRO));
            case Headers.UUID -> {
                ByteBuffer halves = ByteBuffer.wrap(bytes, at + 1, 2 * Long.BYTES);
                yield out.setString(new UUID(halves.getLong(), halves.getLong()).toString());
            }
            default -> out.setLong(stored(at));
        };
    }

    /** The nanoseconds that {@link #scalar} cuts from a timestamp. */
    public int spareNanos(int at) {
        int detail = Headers.detail(bytes[at]);
        return Headers.basic(bytes[at]) == Headers.PRIMITIVE
                        && (detail == Headers.TIMESTAMP_NANOS || detail == Headers.TIMESTAMP_NTZ_NANOS)
                ? Math.floorMod(stored(at), NANOS_PER_MICRO)
                : 0;
    }

    long stored(int at) {
        return Headers.signed(bytes, at + 1, Headers.width(Headers.detail(bytes[at])));
    }

    /** Fills both halves of a holder with a decimal's digits, less the zeros that end its fraction. Returns its scale. */
    public int decimal(int at, Value out) {
        int scale = storedDecimal(at, out);
        if (!Decimals.isLong(out.high, out.low)) {
            if ((out.low & 1) != 0) {
                return scale;
            }
            BigDecimal number = Decimals.toBigDecimal(out.high, out.low, scale).stripTrailingZeros();
            number = number.scale() < 0 ? number.setScale(0) : number;
            out.setUnscaled(number.unscaledValue());
            return number.scale();
        }
        for (; scale > 0 && out.low % 10 == 0; scale--) {
            out.low /= 10;
        }
        return scale;
    }

    int storedDecimal(int at, Value out) {
        int width = Headers.width(Headers.detail(bytes[at])) - 1;
        long low = Headers.signed(bytes, at + 2, Math.min(width, Long.BYTES));
        out.setWide(width > Long.BYTES ? Headers.signed(bytes, at + 2 + Long.BYTES, Long.BYTES) : low >> 63, low);
        return bytes[at + 1] & 0xFF;
    }
}
