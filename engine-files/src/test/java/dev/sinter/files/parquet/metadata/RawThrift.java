package dev.sinter.files.parquet.metadata;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes Thrift by the numbers in parquet.thrift, so that tests do not share the table of fields that they check. */
public final class RawThrift {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int last;

    public RawThrift flag(int id, boolean value) {
        field(id, value ? ThriftReader.TRUE : ThriftReader.FALSE);
        return this;
    }

    public RawThrift i8(int id, int value) {
        field(id, ThriftReader.BYTE);
        out.write(value);
        return this;
    }

    public RawThrift i32(int id, int value) {
        field(id, ThriftReader.I32);
        signed(value);
        return this;
    }

    public RawThrift i64(int id, long value) {
        field(id, ThriftReader.I64);
        signed(value);
        return this;
    }

    public RawThrift bytes(int id, byte[] value) {
        field(id, ThriftReader.BINARY);
        binary(value);
        return this;
    }

    public RawThrift text(int id, String value) {
        return bytes(id, value.getBytes(StandardCharsets.UTF_8));
    }

    public RawThrift struct(int id, RawThrift value) {
        field(id, ThriftReader.STRUCT);
        out.writeBytes(value.toBytes());
        return this;
    }

    public RawThrift structs(int id, List<RawThrift> values) {
        list(id, ThriftReader.STRUCT, values.size());
        for (RawThrift value : values) {
            out.writeBytes(value.toBytes());
        }
        return this;
    }

    public RawThrift i32s(int id, List<Integer> values) {
        list(id, ThriftReader.I32, values.size());
        for (int value : values) {
            signed(value);
        }
        return this;
    }

    public RawThrift flags(int id, List<Boolean> values) {
        list(id, ThriftReader.TRUE, values.size());
        for (boolean value : values) {
            out.write(value ? ThriftReader.TRUE : ThriftReader.FALSE);
        }
        return this;
    }

    public RawThrift i64s(int id, List<Long> values) {
        list(id, ThriftReader.I64, values.size());
        for (long value : values) {
            signed(value);
        }
        return this;
    }

    public RawThrift binaries(int id, List<byte[]> values) {
        list(id, ThriftReader.BINARY, values.size());
        for (byte[] value : values) {
            binary(value);
        }
        return this;
    }

    public RawThrift texts(int id, List<String> values) {
        list(id, ThriftReader.BINARY, values.size());
        for (String value : values) {
            binary(value.getBytes(StandardCharsets.UTF_8));
        }
        return this;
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

    private void list(int id, int type, int size) {
        field(id, ThriftReader.LIST);
        out.write(Math.min(size, 15) << 4 | type);
        if (size >= 15) {
            unsigned(size);
        }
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
