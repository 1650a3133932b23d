package dev.sinter.files.write;

import dev.sinter.files.access.Attempts;
import dev.sinter.files.access.Disk;
import dev.sinter.query.QueryContext;
import dev.sinter.table.WriteTask;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The share of a {@link FolderWriter} that is sent to each process which has some of the rows. */
record PartWriter(Attempts attempts, Output.Recipe output, Schema schema, List<String> partitionBy)
        implements WriteTask {
    PartWriter {
        partitionBy = List.copyOf(partitionBy);
    }

    @Override
    public WrittenParts write(Consumer<BatchSink> rows, QueryContext context) {
        Path target = Path.of(attempts.target());
        Output made = output.make();
        PartitionFolders partitioning = new PartitionFolders(schema, partitionBy, made, target.getFileSystem());
        try {
            Attempts.Attempt attempt = attempts.begin();
            PartFiles files =
                    new PartFiles(attempt, target, made, partitioning.stored(), PartFiles.Kind.FEW_PARTS, 0, context);
            try (ParallelWrite write = new ParallelWrite(files, schema, partitionBy.isEmpty() ? null : partitioning)) {
                BatchSink sink = partitionBy.isEmpty() ? new MorselParts(write) : write.onlySink();
                rows.accept(sink);
                sink.finish();
                write.finish(false);
                return new WrittenParts(attempt.name(), attempt.files(), files.rows());
            }
        } catch (IOException | UncheckedIOException e) {
            throw Disk.failure(target, e);
        }
    }
}
