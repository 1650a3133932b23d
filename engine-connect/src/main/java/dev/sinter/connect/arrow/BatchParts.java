package dev.sinter.connect.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** Hands out a batch's nodes and buffers in their order, each checked against the message's bounds. */
final class BatchParts {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 64;

    private final RecordBatch batch;
    private final ByteBuffer body;
    private int nodes;
    private int buffers;
    private int views;

    BatchParts(RecordBatch batch, ByteBuffer body) {
        this.batch = batch;
        this.body = body;
    }

    /** A number of rows or bytes, which must fit an array. */
    static int size(long claimed, String what) {
        if (claimed < 0 || claimed > MAX_SIZE) {
            throw new DamagedStream(what + " claims a size of " + claimed + ", but the most is " + MAX_SIZE);
        }
        return (int) claimed;
    }

    FieldNode node() {
        if (nodes >= batch.nodesLength()) {
            throw new DamagedStream("a batch has fewer fields than the schema");
        }
        return batch.nodes(nodes++);
    }

    /** The next buffer, which must have at least so many bytes. */
    ByteBuffer buffer(long needed) {
        if (buffers >= batch.buffersLength()) {
            throw new DamagedStream("a batch has too few buffers");
        }
        Buffer buffer = batch.buffers(buffers++);
        if (buffer.offset() < 0 || buffer.length() < 0 || buffer.length() > body.limit() - buffer.offset()) {
            throw new DamagedStream("a buffer lies outside its message");
        }
        if (buffer.length() < needed) {
            throw new DamagedStream("a buffer has " + buffer.length() + " bytes where its rows need " + needed);
        }
        return body.slice((int) buffer.offset(), (int) buffer.length()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** How many buffers of bytes the next field of views has. */
    long viewBuffers() {
        if (views >= batch.variadicBufferCountsLength()) {
            throw new DamagedStream("a batch does not count the buffers of its views");
        }
        return batch.variadicBufferCounts(views++);
    }

    void checkEnd() {
        if (nodes != batch.nodesLength() || buffers != batch.buffersLength()) {
            throw new DamagedStream("a batch has more fields or buffers than the schema");
        }
    }
}
