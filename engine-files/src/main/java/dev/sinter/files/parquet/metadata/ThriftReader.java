package dev.sinter.files.parquet.metadata;

import dev.sinter.files.parquet.metadata.ThriftField.Struct;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parses Thrift's compact protocol. Every length is checked against the bytes that are left, and every struct against its
 * {@link ThriftField}s.
 */
public final class ThriftReader {
    static final int TRUE = 1;
    static final int FALSE = 2;
    /** A field or a list of booleans has either of the two as its type. */
    static final int BOOL = TRUE;

    static final int BYTE = 3;
    static final int I16 = 4;
    static final int I32 = 5;
    static final int I64 = 6;
    static final int DOUBLE = 7;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int SET = 10;
    static final int MAP = 11;
    static final int STRUCT = 12;
    static final int UUID = 13;

    private static final int MAX_DEPTH = 32;

    private final byte[] bytes;
    private final int end;
    private int position;
    private boolean exhausted;

    public ThriftReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        position = start;
    }

    public ThriftStruct read(Struct kind) {
        return struct(kind, 0);
    }

    public int position() {
        return position;
    }

    /** Whether reading failed for want of bytes, so that it may succeed with more. */
    public boolean isExhausted() {
        return exhausted;
    }

    /** A footer is read while this is still interpreted, so the usual fields take few calls. */
    private ThriftStruct struct(Struct kind, int depth) {
        @Nullable ThriftField[] fields = ThriftField.of(kind);
        @Nullable Object[] values = new Object[fields.length];
        ThriftField first = null;
        boolean empty = true;
        int missing = ThriftField.requiredIn(kind);
        int id = 0;
        for (int head = next(); (head & 15) != 0; head = next()) {
            id = head >>> 4 == 0 ? (int) signed() : id + (head >>> 4);
            int type = head & 15;
            ThriftField field = id >= 0 && id < fields.length ? fields[id] : null;
            if (field != null && (field.list || field.type != type)) {
                requireType(field, type, field.list ? LIST : field.type);
            }
            Object value;
            if (type == I32 || type == I64) {
                value = signed();
            } else if (type == BINARY) {
                value = take(unsigned());
            } else {
                value = type <= FALSE ? Boolean.valueOf(type == TRUE) : value(type, field, depth + 1);
            }
            if (field != null) {
                values[id] = value;
                missing &= ~(1 << id);
            }
            first = empty ? field : first;
            empty = false;
        }
        if (missing != 0) {
            ThriftField field = Objects.requireNonNull(fields[Integer.numberOfTrailingZeros(missing)]);
            throw Corruption.of(field.describe() + " is missing");
        }
        return empty ? ThriftStruct.EMPTY : new ThriftStruct(values, first, false);
    }

    /** Integers of all widths but a byte's are stored alike, and some writers mix them up. */
    private static void requireType(ThriftField field, int found, int declared) {
        boolean integers = found >= I16 && found <= I64 && declared >= BYTE && declared <= I64;
        if (found != declared && !integers && !(found == FALSE && declared == BOOL)) {
            throw Corruption.of(field.describe() + " has the wrong type");
        }
    }

    private Object value(int type, @Nullable ThriftField field, int depth) {
        if (depth > MAX_DEPTH) {
            throw Corruption.of("the metadata is nested more than " + MAX_DEPTH + " deep");
        }
        return switch (type) {
            case TRUE, FALSE -> Boolean.valueOf(next() == TRUE);
            case BYTE -> Long.valueOf((byte) next());
            case I16, I32, I64 -> Long.valueOf(signed());
            case DOUBLE -> take(8);
            case UUID -> take(16);
            case BINARY -> take(unsigned());
            case LIST, SET -> list(field, depth);
            case MAP -> map(depth);
            case STRUCT -> {
                Struct kind = field == null ? Struct.OTHER : field.content;
                ThriftStruct struct = struct(kind, depth);
                // Chunks are most of a footer, so each is made compact before the next is parsed.
                yield kind == Struct.CHUNK ? ChunkMetadata.of(struct) : struct;
            }
            default -> throw Corruption.of("the metadata has a field of the unknown Thrift type " + type);
        };
    }

    private Object[] list(@Nullable ThriftField field, int depth) {
        int head = next();
        Object[] values = new Object[available(head >>> 4 == 15 ? unsigned() : head >>> 4)];
        if (field != null && values.length > 0) {
            requireType(field, head & 15, field.type);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = value(head & 15, field, depth + 1);
        }
        return values;
    }

    /** The format has no maps, but a later version may; this passes over one. */
    private Object map(int depth) {
        int size = available(unsigned());
        int types = size == 0 ? 0 : next();
        for (int i = 0; i < size; i++) {
            value(types >>> 4, null, depth + 1);
            value(types & 15, null, depth + 1);
        }
        return "";
    }

    private byte[] take(long length) {
        int start = position;
        byte[] taken = new byte[available(length)];
        System.arraycopy(bytes, start, taken, 0, taken.length);
        position += taken.length;
        return taken;
    }

    private int available(long count) {
        if (count < 0 || count > end - position) {
            exhausted = true;
            throw Corruption.of("the metadata is cut short, or has a wrong length");
        }
        return (int) count;
    }

    private long signed() {
        long value = unsigned();
        return value >>> 1 ^ -(value & 1);
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int part = position < end ? bytes[position++] & 255 : next();
            value |= (part & 127L) << shift;
            if (part < 128) {
                return value;
            }
        }
        throw Corruption.of("a number in the metadata is longer than 64 bits");
    }

    private int next() {
        if (position >= end) {
            available(1);
        }
        return bytes[position++] & 255;
    }
}
