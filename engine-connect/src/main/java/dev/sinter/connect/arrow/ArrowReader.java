package dev.sinter.connect.arrow;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget.Reservation;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Arrow stream into vectors. It trusts no length and no offset: damage is an error, SQLSTATE 22000. One thread
 * uses it.
 */
public final class ArrowReader {
    private static final int MAX_METADATA_BYTES = 64 << 20;

    private final Input input;
    private final String source;
    private final Reservation memory;
    private final ArrowSchema schema;
    private final Map<Long, ColumnVector> dictionaries = new HashMap<>();
    private boolean ended;

    /** Where the stream's bytes come from. */
    private interface Input {
        ByteBuffer take(int count);
    }

    /**
     * Reads the schema. It never reads ahead, and does not close the stream. One that fails, or ends without Arrow's mark
     * of the end, gives an {@link UncheckedIOException}.
     *
     * @param source what errors call the data
     * @param memory is sized to the dictionaries and the latest batch
     */
    public ArrowReader(InputStream stream, String source, Reservation memory) {
        this(count -> read(stream, count, memory), source, memory);
    }

    /** Reads a whole stream where it lies. */
    public ArrowReader(ByteBuffer stream, String source, Reservation memory) {
        this(slices(stream.duplicate()), source, memory);
    }

    private ArrowReader(Input input, String source, Reservation memory) {
        this.input = input;
        this.source = source;
        this.memory = memory;
        schema = guarded(source, () -> schemaOf(message(input)));
    }

    /** Arrow's types as Spark maps them. An unsigned integer becomes the next wider type. */
    public StructType schema() {
        return schema.type();
    }

    /** The next batch, which may be empty and shares no memory with another, or null at the end. */
    public @Nullable ColumnarBatch next() {
        return ended ? null : guarded(source, this::nextBatch);
    }

    private @Nullable ColumnarBatch nextBatch() {
        while (true) {
            memory.resize(dictionaries.values().stream()
                    .mapToLong(ColumnVector::retainedBytes)
                    .sum());
            Message message = message(input);
            if (message == null) {
                ended = true;
                return null;
            }
            ByteBuffer body = input.take(BatchParts.size(message.bodyLength(), "a batch"));
            switch (message.headerType()) {
                case MessageHeader.RecordBatch -> {
                    return decode(header(message.header(new RecordBatch()), RecordBatch.class), body, schema.columns());
                }
                case MessageHeader.DictionaryBatch ->
                    addDictionary(header(message.header(new DictionaryBatch()), DictionaryBatch.class), body);
                default -> throw new DamagedStream("a message is neither a batch nor a dictionary");
            }
        }
    }

    private void addDictionary(DictionaryBatch batch, ByteBuffer body) {
        SentField values = schema.dictionaries().get(batch.id());
        if (values == null) {
            throw new DamagedStream("no column has the dictionary " + batch.id());
        }
        ColumnVector entries = decode(header(batch.data(), RecordBatch.class), body, List.of(values)).columns[0];
        ColumnVector earlier = dictionaries.get(batch.id());
        if (batch.isDelta() && earlier != null) {
            memory.grow(2 * (earlier.retainedBytes() + entries.retainedBytes()));
            earlier.appendRange(entries, 0, entries.size);
        } else {
            dictionaries.put(batch.id(), entries);
        }
    }

    private ColumnarBatch decode(RecordBatch batch, ByteBuffer body, List<SentField> fields) {
        if (batch.compression() != null) {
            throw SinterException.unsupported("compressed Arrow batches");
        }
        int rows = BatchParts.size(batch.length(), "a batch");
        BatchParts parts = new BatchParts(batch, body);
        BatchDecoder decoder = new BatchDecoder(parts, dictionaries, memory);
        ColumnVector[] columns = new ColumnVector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            SentField field = fields.get(i);
            columns[i] = ColumnVector.of(field.type().asNullable(), 0);
            try {
                decoder.decode(field, columns[i], rows, null);
            } catch (DamagedStream e) {
                throw new DamagedStream("in the column `" + field.name() + "`, " + e.getMessage());
            } catch (SinterException e) {
                throw e.isDataError()
                        ? new SinterException(
                                e.sqlState(), "The column `" + field.name() + "` of " + source + ": " + e.reason(), e)
                        : e;
            }
        }
        parts.checkEnd();
        return new ColumnarBatch(columns, rows);
    }

    private static ArrowSchema schemaOf(@Nullable Message message) {
        if (message == null || message.headerType() != MessageHeader.Schema || message.bodyLength() != 0) {
            throw new DamagedStream("it does not begin with a schema");
        }
        return new ArrowSchema(header(message.header(new Schema()), Schema.class));
    }

    private static <T> T header(@Nullable Object table, Class<T> kind) {
        if (table == null) {
            throw new DamagedStream("a message has no header");
        }
        return kind.cast(table);
    }

    private static @Nullable Message message(Input input) {
        int length = input.take(Integer.BYTES).getInt();
        if (length == ArrowWriter.CONTINUATION) {
            length = input.take(Integer.BYTES).getInt();
        }
        if (length < 0 || length > MAX_METADATA_BYTES) {
            throw new DamagedStream("a message's header claims " + length + " bytes");
        }
        return length == 0 ? null : Message.getRootAsMessage(input.take(length));
    }

    /** Flatbuffers check nothing themselves, but they read through a buffer that knows its bounds. */
    private static <T extends @Nullable Object> T guarded(String source, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (DamagedStream | IndexOutOfBoundsException | IllegalArgumentException e) {
            String fault = e instanceof DamagedStream ? e.getMessage() : "a message's header is malformed";
            throw new SinterException("22000", "The Arrow stream of " + source + " is damaged: " + fault, e);
        }
    }

    private static Input slices(ByteBuffer stream) {
        return count -> {
            if (count > stream.remaining()) {
                throw new DamagedStream("it is cut short");
            }
            ByteBuffer slice = stream.slice(stream.position(), count).order(ByteOrder.LITTLE_ENDIAN);
            stream.position(stream.position() + count);
            return slice;
        };
    }

    private static ByteBuffer read(InputStream stream, int count, Reservation memory) {
        memory.grow(count);
        byte[] bytes = new byte[count];
        try {
            if (stream.readNBytes(bytes, 0, count) < count) {
                throw new EOFException("An Arrow stream is cut short");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
