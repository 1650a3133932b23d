package dev.sinter.files.parquet;

import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.RawThrift;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds a file of one row group byte by byte, in forms that no writer at hand produces. */
final class HandmadeFile {
    static final int REQUIRED = 0;
    static final int OPTIONAL = 1;
    static final int REPEATED = 2;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final List<RawThrift> schema = new ArrayList<>();
    private final List<RawThrift> chunks = new ArrayList<>();
    private final List<RawThrift> orders = new ArrayList<>();
    private final List<RawThrift> properties = new ArrayList<>();

    /** A file of one top-level column, whose nodes are given depth first. */
    HandmadeFile(RawThrift... nodes) {
        out.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        schema.add(new RawThrift().text(4, "root").i32(5, 1));
        schema.addAll(List.of(nodes));
    }

    static RawThrift leaf(String name, int repetition, PhysicalType type) {
        return new RawThrift().i32(1, type.code).i32(3, repetition).text(4, name);
    }

    static RawThrift group(String name, int repetition, int children) {
        return new RawThrift().i32(3, repetition).text(4, name).i32(5, children);
    }

    static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }

    static byte[] ints(int... values) {
        ByteBuffer buffer = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asIntBuffer().put(values);
        return buffer.array();
    }

    static byte[] longs(long... values) {
        ByteBuffer buffer = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asLongBuffer().put(values);
        return buffer.array();
    }

    /** Levels as runs of one, after their length. */
    static byte[] levels(int... values) {
        byte[] runs = ints(2 * values.length);
        for (int value : values) {
            runs = join(runs, bytes(2, value));
        }
        return runs;
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }

    /** The header of a data page of the first version, to which fields may be added. */
    static RawThrift header(int values, int encoding, int levelEncoding, int size, int storedSize) {
        RawThrift detail = new RawThrift().i32(1, values).i32(2, encoding).i32(3, levelEncoding);
        return new RawThrift().i32(1, 0).i32(2, size).i32(3, storedSize).struct(5, detail.i32(4, levelEncoding));
    }

    /** An uncompressed PLAIN page. */
    static byte[] page(int values, byte[]... parts) {
        byte[] body = join(parts);
        return join(header(values, 0, 3, body.length, body.length).toBytes(), body);
    }

    HandmadeFile chunk(PhysicalType type, int values, byte[]... pages) {
        return chunk(type, 0, values, join(pages));
    }

    /** Like some writers' chunks, this one gives 0 as its dictionary's offset, too small a size, and no path. */
    HandmadeFile chunk(PhysicalType type, int codec, int values, byte[] pages) {
        RawThrift details =
                new RawThrift().i32(1, type.code).i32s(2, List.of(0)).texts(3, List.of());
        details.i32(4, codec).i64(5, values);
        details.i64(6, 1).i64(7, 1).i64(9, out.size()).i64(11, 0);
        chunks.add(new RawThrift().i64(2, 0).struct(3, details));
        out.writeBytes(pages);
        return this;
    }

    /** Gives the last chunk a ColumnIndex. */
    HandmadeFile index(byte[] index) {
        chunks.get(chunks.size() - 1).i64(6, out.size()).i32(7, index.length);
        out.writeBytes(index);
        return this;
    }

    /** Says that the bounds of a leaf are in the order of its type. */
    HandmadeFile ordered() {
        orders.add(new RawThrift().struct(1, new RawThrift()));
        return this;
    }

    HandmadeFile property(String key, String value) {
        properties.add(new RawThrift().text(1, key).text(2, value));
        return this;
    }

    /** Like some writers' footers, this one counts no rows in all. */
    Path write(Path folder, int rows) throws IOException {
        RawThrift group = new RawThrift().structs(1, chunks).i64(2, 1).i64(3, rows);
        RawThrift metadata = new RawThrift().i32(1, 1).structs(2, schema).i64(3, 0);
        byte[] footer = metadata.structs(4, List.of(group))
                .structs(5, properties)
                .text(6, "parquet-mr")
                .structs(7, orders)
                .toBytes();
        byte[] file = join(out.toByteArray(), footer, ints(footer.length), "PAR1".getBytes(StandardCharsets.US_ASCII));
        return Files.write(Files.createTempFile(folder, "handmade", ".parquet"), file);
    }
}
