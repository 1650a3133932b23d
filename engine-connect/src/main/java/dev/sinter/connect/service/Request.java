package dev.sinter.connect.service;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.UnsafeByteOperations;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.Command;
import dev.sinter.connect.proto.CompressionCodec;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.Relation;
import dev.sinter.files.compression.zstd.ZstdDecoder;
import dev.sinter.memory.MemoryTracker;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads one request, within the limits. Its memory counts against the process's budget until this is closed. */
final class Request implements AutoCloseable {
    /** A message up to this size is not worth counting. */
    private static final int SMALL_BYTES = 16 << 10;

    /** About what a string or message takes once it is an object, although it may be two bytes on the wire. */
    private static final int FIELD_BYTES = 64;

    private final InputStream source;
    private final int mostBytes;
    private final MemoryTracker memory = new MemoryTracker("a client's request", Long.MAX_VALUE);
    private final CRC32C checksum = new CRC32C();

    /** Null once the network's buffers have been given back. */
    private @Nullable Runnable onFreed;

    Request(InputStream source, Limits limits, Runnable onFreed) {
        this.source = source;
        this.onFreed = onFreed;
        mostBytes = limits.messageBytes();
    }

    /** Whether it is quick to read, and needs no memory that it might have to wait for. */
    boolean isSmall() {
        try {
            return source.available() < SMALL_BYTES / 4;
        } catch (IOException e) {
            return false;
        }
    }

    <M> M read(Parser<M> parser) {
        try {
            byte[] bytes = allocate(source.available());
            source.readNBytes(bytes, 0, bytes.length);
            freeSource();
            checksum.update(bytes);
            return parse(parser, bytes, bytes.length);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void freeSource() throws IOException {
        Runnable due = onFreed;
        onFreed = null;
        if (due != null) {
            source.close();
            due.run();
        }
    }

    /** Tells a request that is sent again from another one. */
    long checksum() {
        return checksum.getValue();
    }

    private byte[] allocate(int size) {
        memory.add(size);
        return new byte[size];
    }

    private <M> M parse(Parser<M> parser, byte[] bytes, int size) {
        if (size > SMALL_BYTES) {
            // Its texts are copied to strings, and those to the values of literals.
            memory.add(2L * size + FieldCount.of(bytes, size) * FIELD_BYTES);
        }
        CodedInputStream in = UnsafeByteOperations.unsafeWrap(bytes, 0, size).newCodedInput();
        in.enableAliasing(true);
        in.setRecursionLimit(Limits.MESSAGE_DEPTH);
        try {
            return parser.parseFrom(in);
        } catch (InvalidProtocolBufferException e) {
            if (String.valueOf(e.getMessage()).contains("levels of nesting")) {
                throw new SinterException(
                        "54001", "The plan is nested too deeply: the limit is " + Limits.MESSAGE_DEPTH + " messages");
            }
            throw unreadable(e);
        }
    }

    /** The request with none of its plans compressed. */
    AnalyzePlanRequest unpacked(AnalyzePlanRequest request) {
        AnalyzePlanRequest.Builder plain = request.toBuilder();
        switch (request.getAnalyzeCase()) {
            case SCHEMA ->
                plain.getSchemaBuilder().setPlan(unpacked(request.getSchema().getPlan()));
            case EXPLAIN ->
                plain.getExplainBuilder().setPlan(unpacked(request.getExplain().getPlan()));
            case TREE_STRING ->
                plain.getTreeStringBuilder()
                        .setPlan(unpacked(request.getTreeString().getPlan()));
            case IS_LOCAL ->
                plain.getIsLocalBuilder().setPlan(unpacked(request.getIsLocal().getPlan()));
            case IS_STREAMING ->
                plain.getIsStreamingBuilder()
                        .setPlan(unpacked(request.getIsStreaming().getPlan()));
            case INPUT_FILES ->
                plain.getInputFilesBuilder()
                        .setPlan(unpacked(request.getInputFiles().getPlan()));
            case SEMANTIC_HASH ->
                plain.getSemanticHashBuilder()
                        .setPlan(unpacked(request.getSemanticHash().getPlan()));
            case SAME_SEMANTICS ->
                plain.getSameSemanticsBuilder()
                        .setTargetPlan(unpacked(request.getSameSemantics().getTargetPlan()))
                        .setOtherPlan(unpacked(request.getSameSemantics().getOtherPlan()));
            default -> {}
        }
        return plain.build();
    }

    Plan unpacked(Plan plan) {
        if (!plan.hasCompressedOperation()) {
            return plan;
        }
        Plan.CompressedOperation packed = plan.getCompressedOperation();
        if (packed.getCompressionCodec() != CompressionCodec.COMPRESSION_CODEC_ZSTD) {
            throw SinterException.unsupported("plans that are compressed by " + packed.getCompressionCodec());
        }
        return switch (packed.getOpType()) {
            case OP_TYPE_RELATION ->
                Plan.newBuilder()
                        .setRoot(unpack(Relation.parser(), packed.getData()))
                        .build();
            case OP_TYPE_COMMAND ->
                Plan.newBuilder()
                        .setCommand(unpack(Command.parser(), packed.getData()))
                        .build();
            default -> throw SinterException.unsupported("a compressed plan of the kind " + packed.getOpType());
        };
    }

    private <M> M unpack(Parser<M> parser, ByteString packed) {
        byte[] input = allocate(packed.size());
        packed.copyTo(input, 0);
        ZstdDecoder decoder = new ZstdDecoder();
        long room;
        try {
            room = decoder.statedSize(input);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw unreadable(e);
        }
        if (room > mostBytes) {
            throw new SinterException(
                            "54000",
                            "The plan has " + room + " bytes once it is unpacked, but the limit is " + mostBytes)
                    .named("CONNECT_INVALID_PLAN.PLAN_SIZE_LARGER_THAN_MAX");
        }
        boolean stated = room >= 0;
        for (room = stated ? room : 8L * input.length + SMALL_BYTES; ; room *= 4) {
            byte[] output = allocate((int) Math.min(room, mostBytes));
            try {
                return parse(parser, output, decoder.decompress(input, 0, input.length, output, output.length));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                if (stated || room >= mostBytes) {
                    throw new SinterException(
                                    "08P01",
                                    "The compressed plan is damaged, or has more than " + mostBytes + " bytes",
                                    e)
                            .named("CONNECT_INVALID_PLAN.CANNOT_PARSE");
                }
            }
        }
    }

    private static SinterException unreadable(Exception cause) {
        return new SinterException("08P01", "The request is no message of Spark Connect: " + cause.getMessage(), cause)
                .named("CONNECT_INVALID_PLAN.CANNOT_PARSE");
    }

    @Override
    public void close() {
        memory.close();
        try {
            freeSource();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
