package dev.sinter.files.format;

import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a file together in memory, on one thread. */
public final class EncodedFile extends BlockOutput {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<byte[]> entries = new ArrayList<>();
    private int start;
    private long fileRows;

    public static byte[] of(FileWriterFormat format, Schema schema, List<ColumnarBatch> batches, QueryContext context)
            throws IOException {
        FileEncoding encoding = format.encoding(schema);
        EncodedFile file = new EncodedFile();
        file.bytes.writeBytes(encoding.head());
        file.start = file.bytes.size();
        RowWriter writer = encoding.newWriter(file, context);
        for (ColumnarBatch batch : batches) {
            encoding.survey(batch);
            writer.write(batch, 0, batch.size);
        }
        writer.endBlock();
        writer.release();
        encoding.writeTail(file.entries, file.fileRows, file.bytes);
        encoding.finish();
        return file.bytes.toByteArray();
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        bytes.write(source, offset, length);
    }

    @Override
    public boolean isFull() {
        return bytes.size() - start > 4096;
    }

    @Override
    public void endBlock(int rows, @Nullable Entry entry) {
        if (entry != null) {
            entries.add(entry.at(start));
        }
        start = bytes.size();
        fileRows += rows;
    }
}
