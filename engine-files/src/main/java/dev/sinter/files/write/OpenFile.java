package dev.sinter.files.write;

import dev.sinter.files.access.NewFiles;
import dev.sinter.files.format.RowWriter;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** One staged file while rows go into it. */
final class OpenFile implements Closeable {
    private final OutputStream file;
    private final OutputStream out;
    private final RowWriter writer;
    private boolean closed;

    OpenFile(NewFiles staging, String name, Output output, Schema schema, QueryContext context) throws IOException {
        file = staging.create(name);
        try {
            out = output.wrap(file);
            writer = output.format().create(out, schema, context);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    void write(ColumnarBatch batch) {
        writer.write(batch);
    }

    /** Makes the file whole and lasting. */
    void finish() throws IOException {
        writer.finish();
        out.close();
        close();
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            writer.release();
            file.close();
        }
    }
}
