package dev.sinter.files.write;

import dev.sinter.files.access.Attempts;
import dev.sinter.files.access.Disk;
import dev.sinter.storage.RowSupply;
import dev.sinter.types.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The share of a {@link FolderWrite} that is sent to each process which has some of the rows. */
public record PartWriter(Attempts attempts, Output.Recipe output, Schema schema, List<String> partitionBy)
        implements Serializable {
    public PartWriter {
        partitionBy = List.copyOf(partitionBy);
    }

    /** Writes rows as part files, in their order. */
    public WrittenParts write(RowSupply rows) {
        Path target = Path.of(attempts.target());
        Output made = output.make();
        PartitionFolders partitioning = new PartitionFolders(schema, partitionBy, made.zone(), target.getFileSystem());
        RowSupply checked = new RequiredColumns(rows, schema);
        try {
            Attempts.Attempt attempt = attempts.begin();
            try (PartFiles files = new PartFiles(attempt, made, partitioning.stored(), 0, rows.context())) {
                if (partitionBy.isEmpty()) {
                    PartFiles.Part part = files.part("", 0);
                    checked.inOrder(part::write);
                    part.finish();
                } else {
                    new PartitionRounds(files, partitioning).run(checked);
                }
                return new WrittenParts(attempt.name(), attempt.files(), files.rows());
            }
        } catch (IOException | UncheckedIOException e) {
            throw Disk.failure(target, e);
        }
    }
}
