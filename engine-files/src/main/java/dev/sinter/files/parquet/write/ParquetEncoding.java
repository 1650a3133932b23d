package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.FILE_COLUMN_ORDERS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_CREATED_BY;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_KEY_VALUE_METADATA;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_NUM_ROWS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_ROW_GROUPS;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_SCHEMA;
import static dev.sinter.files.parquet.metadata.ThriftField.FILE_VERSION;
import static dev.sinter.files.parquet.metadata.ThriftField.ORDER_TYPE_ORDER;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_KEY;
import static dev.sinter.files.parquet.metadata.ThriftField.PROPERTY_VALUE;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.RowWriter;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;

/** The frame of a Parquet file: its first bytes and its footer, with row groups as the blocks between. */
final class ParquetEncoding implements FileEncoding {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** With less memory for each, more workers would make row groups too small. */
    private static final long WORKER_BYTES = 48 << 20;

    private final Schema schema;
    private final WriteOptions options;

    private final List<ThriftWriter> elements;

    private final int leaves;
    private final String sparkSchema;
    /** One for each leaf. */
    private final DictionaryTrial[] trials;

    ParquetEncoding(Schema schema, WriteOptions options, List<Integer> fieldIds) {
        this.schema = schema;
        this.options = options;
        FileSchema fileSchema = new FileSchema(schema, fieldIds);
        this.elements = fileSchema.elements;
        this.leaves = fileSchema.leaves.size();
        this.sparkSchema = SparkSchema.of(schema);
        this.trials = new DictionaryTrial[leaves];
        for (int i = 0; i < leaves; i++) {
            trials[i] = new DictionaryTrial();
        }
    }

    @Override
    public Sizes sizes() {
        return new Sizes(Math.max(1, options.groupRows() / 4), options.groupRows(), WORKER_BYTES);
    }

    @Override
    public RowWriter newWriter(BlockOutput out, QueryContext context) {
        return new ParquetWriter(out, schema, options, trials, context.memory());
    }

    @Override
    public byte[] head() {
        return MAGIC.clone();
    }

    @Override
    public void writeTail(List<byte[]> groups, long rows, OutputStream out) throws IOException {
        ThriftWriter metadata = new ThriftWriter()
                .number(FILE_VERSION, 1)
                .structs(FILE_SCHEMA, elements)
                .number(FILE_NUM_ROWS, rows)
                .list(FILE_ROW_GROUPS, groups.size());
        // The row groups are most of a footer, so they are not copied into it.
        long length = emit(metadata.drain(), out);
        for (byte[] group : groups) {
            length += emit(group, out);
        }
        ThriftWriter property =
                new ThriftWriter().text(PROPERTY_KEY, SparkSchema.KEY).text(PROPERTY_VALUE, sparkSchema);
        // Readers trust bounds only where the column declares the order that its type defines.
        metadata.structs(FILE_KEY_VALUE_METADATA, List.of(property))
                .text(FILE_CREATED_BY, createdBy())
                .structs(FILE_COLUMN_ORDERS, Collections.nCopies(leaves, ThriftWriter.union(ORDER_TYPE_ORDER)));
        length += emit(metadata.toBytes(), out);
        out.write(ByteBuffer.allocate(Integer.BYTES + MAGIC.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(Math.toIntExact(length))
                .put(MAGIC)
                .array());
    }

    private static int emit(byte[] bytes, OutputStream out) throws IOException {
        out.write(bytes);
        return bytes.length;
    }

    private static String createdBy() {
        String version = ParquetEncoding.class.getPackage().getImplementationVersion();
        return version == null ? "sinter" : "sinter version " + version;
    }
}
