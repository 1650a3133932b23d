package dev.sinter.files.parquet.metadata;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Builds one struct in Thrift's compact protocol.
 *
 * <pre>{@code
 * new ThriftWriter().text(PROPERTY_KEY, "unit").text(PROPERTY_VALUE, "metre").toBytes();
 * }</pre>
 */
public final class ThriftWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int last;

    public ThriftWriter flag(ThriftField field, boolean value) {
        field(field.id, value ? ThriftReader.TRUE : ThriftReader.FALSE);
        return this;
    }

    public ThriftWriter number(ThriftField field, long value) {
        field(field.id, field.type);
        if (field.type == ThriftReader.BYTE) {
            out.write((int) value);
        } else {
            signed(value);
        }
        return this;
    }

    public ThriftWriter bytes(ThriftField field, byte[] value) {
        field(field.id, ThriftReader.BINARY);
        binary(value);
        return this;
    }

    public ThriftWriter text(ThriftField field, String value) {
        return bytes(field, value.getBytes(StandardCharsets.UTF_8));
    }

    public ThriftWriter struct(ThriftField field, ThriftWriter value) {
        field(field.id, ThriftReader.STRUCT);
        out.writeBytes(value.toBytes());
        return this;
    }

    /** A union that holds a member without fields. */
    public static ThriftWriter union(ThriftField member) {
        return new ThriftWriter().struct(member, new ThriftWriter());
    }

    public ThriftWriter structs(ThriftField field, List<ThriftWriter> values) {
        list(field, values.size());
        for (ThriftWriter value : values) {
            out.writeBytes(value.toBytes());
        }
        return this;
    }

    public ThriftWriter numbers(ThriftField field, List<Integer> values) {
        list(field, values.size());
        for (int value : values) {
            signed(value);
        }
        return this;
    }

    public ThriftWriter texts(ThriftField field, List<String> values) {
        list(field, values.size());
        for (String value : values) {
            binary(value.getBytes(StandardCharsets.UTF_8));
        }
        return this;
    }

    /** Starts a list. Its elements follow, which a caller may put after the bytes that it {@link #drain}s. */
    public ThriftWriter list(ThriftField field, int size) {
        field(field.id, ThriftReader.LIST);
        out.write(Math.min(size, 15) << 4 | field.type);
        if (size >= 15) {
            unsigned(size);
        }
        return this;
    }

    /** Takes the bytes so far out of a struct that goes on. */
    public byte[] drain() {
        byte[] bytes = out.toByteArray();
        out.reset();
        return bytes;
    }

    /** The fields so far, and the zero that ends a struct. */
    public byte[] toBytes() {
        return Arrays.copyOf(out.toByteArray(), out.size() + 1);
    }

    private void field(int id, int type) {
        if (id > last && id - last < 16) {
            out.write((id - last) << 4 | type);
        } else {
            out.write(type);
            signed(id);
        }
        last = id;
    }

    private void binary(byte[] value) {
        unsigned(value.length);
        out.writeBytes(value);
    }

    private void signed(long value) {
        unsigned(value << 1 ^ value >> 63);
    }

    private void unsigned(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((int) rest | 128);
        }
        out.write((int) rest);
    }
}
