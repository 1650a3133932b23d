package dev.sinter.connect.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sinter.SinterException;
import dev.sinter.session.SessionState;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows, and hands them over as the messages of an Arrow stream: {@link #schemaMessage}, any number of
 * {@link #takeBatch}, and {@link #endOfStream}. One thread uses it.
 */
public final class ArrowWriter {
    /** What stands before the length of each message. */
    static final int CONTINUATION = -1;

    private static final byte[] NOTHING = {};

    private final String zone;
    private final boolean largeVarTypes;
    private final List<FieldBuffers> columns = new ArrayList<>();
    private StructType schema;
    private List<ArrowField> fields;
    private byte @Nullable [] schemaMessage;
    private int rows;

    /** With {@code largeVarTypes}, strings and binary values have offsets of 64 bits. */
    public ArrowWriter(StructType schema, ZoneId zone, boolean largeVarTypes) {
        this.schema = schema;
        this.zone = nameOf(zone);
        this.largeVarTypes = largeVarTypes;
        fields = fieldsOf(schema);
        fields.forEach(field -> columns.add(new FieldBuffers(field, largeVarTypes)));
    }

    /** A writer that follows a session's settings. */
    public static ArrowWriter of(StructType schema, SessionState session) {
        boolean large = Boolean.parseBoolean(session.setting("spark.sql.execution.arrow.useLargeVarTypes"));
        return new ArrowWriter(schema, session.settings().timeZone(), large);
    }

    public static byte[] endOfStream() {
        return new byte[] {-1, -1, -1, -1, 0, 0, 0, 0};
    }

    /** Copies some rows, which have the schema's types. */
    public void append(ColumnarBatch batch, int from, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.columns[i], from, count);
        }
        rows += count;
    }

    /** The rows that have been gathered and not yet taken. */
    public int rows() {
        return rows;
    }

    /** The size of those rows. */
    public long bytes() {
        long bytes = 0;
        for (FieldBuffers column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** Drops the schema's NOT NULLs if the rows so far contradict one, and returns it. Call it before the first message. */
    public StructType settleSchema() {
        if (contradicted() != null) {
            schema = schema.asNullable();
            fields = fieldsOf(schema);
        }
        return schema;
    }

    public byte[] schemaMessage() {
        if (schemaMessage == null) {
            FlatBufferBuilder out = new FlatBufferBuilder();
            int[] written = fields.stream()
                    .mapToInt(field -> field.write(out, zone, largeVarTypes))
                    .toArray();
            int header = Schema.createSchema(out, Endianness.Little, Schema.createFieldsVector(out, written), 0, 0);
            schemaMessage =
                    frame(NOTHING, out, MessageHeader.Schema, header, 0, 0).array();
        }
        return schemaMessage.clone();
    }

    /** The gathered rows as one message. */
    public byte[] takeBatch() {
        return take(NOTHING, NOTHING);
    }

    /** The gathered rows as a whole stream of one batch. */
    public byte[] takeStream() {
        return take(schemaMessage(), endOfStream());
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is the whole of a new array.
    private byte[] take(byte[] before, byte[] after) {
        ArrowField contradicted = contradicted();
        if (contradicted != null) {
            throw new SinterException(
                    "22004", "The column `" + contradicted.name() + "` has a NULL where its type allows none");
        }
        for (int i = 0; i < fields.size(); i++) {
            columns.get(i).hideInheritedNulls(fields.get(i));
        }
        List<FieldBuffers> nodes = new ArrayList<>();
        flatten(columns, nodes);
        List<OutputBuffer> buffers = new ArrayList<>();
        nodes.forEach(node -> buffers.addAll(node.buffers()));
        long body = 0;
        for (OutputBuffer buffer : buffers) {
            body += padded(buffer.size);
        }
        FlatBufferBuilder header = new FlatBufferBuilder();
        int batch = describe(header, nodes, buffers, body);
        ByteBuffer out = frame(before, header, MessageHeader.RecordBatch, batch, body, after.length);
        for (OutputBuffer buffer : buffers) {
            out.put(out.position(), buffer.bytes, 0, buffer.size).position(out.position() + (int) padded(buffer.size));
        }
        columns.forEach(FieldBuffers::clear);
        rows = 0;
        return out.put(after).array();
    }

    /** A flatbuffer is built from its end. */
    private int describe(FlatBufferBuilder out, List<FieldBuffers> nodes, List<OutputBuffer> buffers, long body) {
        RecordBatch.startNodesVector(out, nodes.size());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            FieldNode.createFieldNode(out, nodes.get(i).rows, nodes.get(i).nulls);
        }
        int nodeList = out.endVector();
        RecordBatch.startBuffersVector(out, buffers.size());
        long offset = body;
        for (int i = buffers.size() - 1; i >= 0; i--) {
            offset -= padded(buffers.get(i).size);
            Buffer.createBuffer(out, offset, buffers.get(i).size);
        }
        return RecordBatch.createRecordBatch(out, rows, nodeList, out.endVector(), 0, 0);
    }

    /** An array that is filled up to a message's body, and has room for that and for {@code spare} more bytes. */
    private static ByteBuffer frame(byte[] before, FlatBufferBuilder out, byte kind, int header, long body, int spare) {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, body, 0));
        ByteBuffer metadata = out.dataBuffer();
        int length = (int) padded(metadata.remaining());
        int bodyStart = before.length + 2 * Integer.BYTES + length;
        return ByteBuffer.allocate(ColumnVector.grown(0, bodyStart + body + spare))
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(before)
                .putInt(CONTINUATION)
                .putInt(length)
                .put(metadata)
                .position(bodyStart);
    }

    private @Nullable ArrowField contradicted() {
        for (int i = 0; i < fields.size(); i++) {
            if (columns.get(i).contradicts(fields.get(i), 0)) {
                return fields.get(i);
            }
        }
        return null;
    }

    private static List<ArrowField> fieldsOf(StructType schema) {
        return Arrays.stream(schema.fields())
                .map(field -> ArrowField.of(field.name(), field))
                .toList();
    }

    private static void flatten(List<FieldBuffers> encoders, List<FieldBuffers> out) {
        for (FieldBuffers encoder : encoders) {
            out.add(encoder);
            flatten(encoder.children, out);
        }
    }

    private static long padded(long bytes) {
        return (bytes + 7) & -8L;
    }

    /** Arrow knows the regions and {@code +08:00}, but not {@code Z} or {@code GMT+08:00}. The name changes no value. */
    private static String nameOf(ZoneId zone) {
        if (zone.getId().contains("/") || !(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        return offset.getTotalSeconds() == 0 || offset.getTotalSeconds() % 60 != 0 ? "UTC" : offset.getId();
    }
}
