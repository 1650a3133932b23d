package dev.sinter.variant.binary;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;

/**
 * Admits the bytes that another program wrote. Every value must lie within its container, and a container's items must
 * together be no larger than it is, so that no walk takes longer than the bytes are long.
 */
public final class VariantCheck {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    /** A key is stored once, but compared wherever it occurs. */
    private static final long MAX_KEY_BYTES = 1 << 30;

    /** Stands for a damaged variant, which is an error only for whoever looks into it. */
    private static final byte[] DAMAGED = {0};

    private final Variant variant = new Variant();
    private final VariantBuilder builder;
    private final Value joined;
    private final Value sorted;
    private final Value digits = new Value();
    private boolean inOrder;
    private long keyBytes;

    /** Its memory counts against the query of {@code caller}. */
    public VariantCheck(Value caller) {
        builder = new VariantBuilder(caller);
        joined = caller.sibling();
        sorted = caller.sibling();
    }

    /** The two parts as the engine holds them, valid until the next call. {@link Variant#isSound} tells the verdict. */
    public Value admit(Value metadata, Value value) {
        VariantBuilder.requireRoom((long) metadata.length + value.length);
        int length = metadataLength(metadata.bytes, metadata.offset, metadata.length);
        if (length < 0) {
            return damaged(joined);
        }
        int end = length + value.length;
        byte[] bytes = joined.buffer(end);
        System.arraycopy(metadata.bytes, metadata.offset, bytes, 0, length);
        System.arraycopy(value.bytes, value.offset, bytes, length, value.length);
        inOrder = true;
        keyBytes = 0;
        int size = check(variant.load(bytes, 0, end), end, 0);
        if (size < 0) {
            return damaged(joined);
        }
        return inOrder ? joined.setBytes(bytes, 0, length + size) : sort(length);
    }

    /** The two parts as the engine holds them, in memory of their own. */
    public static Value admit(byte[] metadata, byte[] value) {
        return new VariantCheck(new Value())
                .admit(
                        new Value().setBytes(metadata, 0, metadata.length),
                        new Value().setBytes(value, 0, value.length));
    }

    /** Makes a holder a damaged variant. */
    public static Value damaged(Value out) {
        return out.setBytes(DAMAGED, 0, DAMAGED.length);
    }

    /** Writers disagree on the order of keys beyond U+FFFF, and some keep none. */
    private Value sort(int root) {
        try {
            return builder.extract(variant, root, sorted);
        } catch (SinterException e) {
            if (!e.sqlState().startsWith("22")) {
                throw e;
            }
            return damaged(joined);
        }
    }

    /** Negative if the metadata is damaged. */
    private static int metadataLength(byte[] bytes, int offset, int length) {
        if (!Variant.isSound(bytes, offset, length)) {
            return -1;
        }
        int width = ((bytes[offset] & 0xFF) >>> 6) + 1;
        int count = length <= width ? -1 : Headers.unsigned(bytes, offset + 1, width);
        long text = 1 + (count + 2L) * width;
        if (count < 0 || text > length) {
            return -1;
        }
        int end = 0;
        for (int i = 1; i <= count + 1; i++) {
            int next = Headers.unsigned(bytes, offset + 1 + i * width, width);
            if (next < end) {
                return -1;
            }
            end = next;
        }
        return text + end <= length ? (int) text + end : -1;
    }

    /** The size of the value at a position, or a negative number if it is damaged or passes {@code end}. */
    private int check(int at, int end, int depth) {
        if (at >= end) {
            return -1;
        }
        byte header = variant.bytes[at];
        int basic = Headers.basic(header);
        if (basic == Headers.OBJECT || basic == Headers.ARRAY) {
            return depth == Variant.MAX_DEPTH ? -1 : container(at, end, depth);
        }
        if (basic == Headers.PRIMITIVE && !isPrimitive(Headers.detail(header), at, end)) {
            return -1;
        }
        int size = variant.size(at);
        return size <= end - at ? size : -1;
    }

    private boolean isPrimitive(int type, int at, int end) {
        if (type > Headers.UUID || Headers.width(type) >= end - at) {
            return false;
        }
        return switch (variant.kind(at)) {
            case STRING, BINARY -> variant.stored(at) >= 0;
            case TIME -> variant.stored(at) >= 0 && variant.stored(at) < MICROS_PER_DAY;
            case DECIMAL ->
                variant.storedDecimal(at, digits) <= DecimalType.MAX_PRECISION
                        && Decimals.fits(digits.high, digits.low, DecimalType.MAX_PRECISION);
            default -> true;
        };
    }

    private int container(int at, int end, int depth) {
        byte header = variant.bytes[at];
        int width = Headers.offsetWidth(header);
        int count = Headers.countWidth(header) < end - at ? variant.count(at) : -1;
        long offsets = at + 1L + Headers.countWidth(header) + (long) count * Headers.idWidth(header);
        long first = offsets + (count + 1L) * width;
        int length = count < 0 || first > end ? -1 : Headers.unsigned(variant.bytes, (int) first - width, width);
        if (length < 0 || first + length > end) {
            return -1;
        }
        int left = length;
        for (int i = 0; i < count; i++) {
            int offset = Headers.unsigned(variant.bytes, (int) offsets + i * width, width);
            if (offset < 0 || offset >= length || (Headers.basic(header) == Headers.OBJECT && !hasKey(at, i))) {
                return -1;
            }
            int size = check((int) first + offset, (int) first + length, depth + 1);
            if (size < 0 || size > left) {
                return -1;
            }
            left -= size;
        }
        return (int) first + length - at;
    }

    private boolean hasKey(int object, int index) {
        int id = variant.keyId(object, index);
        if (id < 0 || id >= variant.keyCount) {
            return false;
        }
        keyBytes += variant.keyStart(id + 1) - variant.keyStart(id);
        if (keyBytes > MAX_KEY_BYTES) {
            throw new SinterException("54000", "A variant's keys may take 1 GiB in all, counted each time they occur");
        }
        if (index > 0) {
            int before = variant.keyId(object, index - 1);
            inOrder &= Variant.compareKeys(
                            variant.bytes,
                            variant.keyStart(before),
                            variant.keyStart(before + 1),
                            variant.bytes,
                            variant.keyStart(id),
                            variant.keyStart(id + 1))
                    < 0;
        }
        return true;
    }
}
