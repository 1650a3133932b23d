package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Staging;
import dev.sinter.files.access.WriteArea;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.RowSupply;
import dev.sinter.table.IfExists;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a query as a folder of part files.
 *
 * @param fixed the values of partition columns, by name, to which replacing is confined
 * @param parts the number of parts that the query asks for, or 0
 */
public record FolderWrite(
        Path path,
        Output output,
        Schema schema,
        List<String> partitionBy,
        IfExists ifExists,
        Map<String, Value> fixed,
        int parts) {

    /** Runs the query unless the write is skipped, and counts the rows. */
    public long run(RowSupply rows, Disk disk) {
        QueryContext context = rows.context();
        PartitionFolders partitioning = new PartitionFolders(schema, partitionBy, output.zone(), path.getFileSystem());
        output.check(schema, partitioning.stored());
        try (Staging staging = new Staging(path, disk, FileAccess.of(context.settings()), context.cancellation())) {
            ExistingOutput before = staging.begin(target -> Optional.ofNullable(inspect(target, partitioning)))
                    .orElse(null);
            if (before == null) {
                return 0;
            }
            long firstPart = ifExists == IfExists.APPEND ? before.nextPart : 0;
            try (PartFiles files = new PartFiles(staging, output, partitioning.stored(), firstPart, context)) {
                // One part needs one writer, and other processes reach no file system but the default one.
                if (rows instanceof DistributedRows spread && parts != 1 && Disk.isLocal(path)) {
                    PartWriter writer = new PartWriter(staging.openAttempts(), output.recipe(), schema, partitionBy);
                    files.adopt(spread.writeInPlace(writer), staging);
                } else {
                    write(new RequiredColumns(rows, schema), files, partitioning);
                }
                if (files.rows() == 0
                        && partitionBy.isEmpty()
                        && (ifExists != IfExists.APPEND || before.folders.isEmpty())) {
                    // A file without rows keeps the columns.
                    PartFiles.Part part = files.part("", 0);
                    part.start();
                    part.finish();
                }
                staging.create(Staging.MARKER).close();
                return staging.commit(target -> Optional.ofNullable(replaced(target, partitioning, files.folders())))
                        ? files.rows()
                        : 0;
            }
        } catch (IOException | UncheckedIOException | ReadOnlyFileSystemException e) {
            throw Disk.failure(path, e);
        }
    }

    private void write(RowSupply rows, PartFiles files, PartitionFolders partitioning) {
        if (!partitionBy.isEmpty()) {
            new PartitionRounds(files, partitioning).run(rows);
        } else if (parts == 1) {
            PartFiles.Part part = files.part("", 0);
            rows.inOrder(part::write);
            part.finish();
        } else if (parts > 1) {
            rows.inParallel(() -> new MorselParts(files));
        } else {
            new PlainRounds(files).run(rows);
        }
    }

    /** Asked before the query runs, and again at the commit. Null if the write is to be skipped. */
    private @Nullable ExistingOutput inspect(Path target, PartitionFolders partitioning) throws IOException {
        if (Disk.exists(target) && ifExists == IfExists.SKIP) {
            return null;
        }
        if (Disk.exists(target) && (ifExists == IfExists.FAIL || (ifExists == IfExists.FILL && !isEmpty(target)))) {
            throw new SinterException(
                    "42K04", "The path " + path + " already exists. Use the mode overwrite or append to change it");
        }
        if (Disk.exists(target) && !Disk.isFolder(target)) {
            if (!replacesAll() || !Disk.isFile(target) || !output.name().equals(Output.formatOf(Disk.name(target)))) {
                throw new SinterException("42K04", "Cannot write part files into " + path + ": it is not a folder");
            }
        }
        ExistingOutput existing = new ExistingOutput(target, output.name(), ifExists != IfExists.APPEND);
        if (!replacesAll()) {
            existing.checkPartitionedBy(partitioning.names());
        }
        return existing;
    }

    private static boolean isEmpty(Path target) throws IOException {
        return Disk.isFolder(target)
                && Disk.entries(target).stream().map(Disk::name).allMatch(WriteArea::isArea);
    }

    private boolean replacesAll() {
        return ifExists == IfExists.REPLACE
                ? fixed.isEmpty()
                : ifExists == IfExists.REPLACE_WRITTEN && partitionBy.isEmpty();
    }

    private @Nullable List<String> replaced(Path target, PartitionFolders partitioning, Set<String> written)
            throws IOException {
        ExistingOutput existing = inspect(target, partitioning);
        if (existing == null) {
            return null;
        }
        if (ifExists == IfExists.APPEND || ifExists == IfExists.FILL || !Disk.exists(target)) {
            return List.of();
        }
        if (replacesAll()) {
            return List.of("");
        }
        Set<List<String>> fresh = new HashSet<>();
        written.forEach(folder -> fresh.add(partitioning.values(folder)));
        return existing.folders.stream()
                .filter(folder -> ifExists == IfExists.REPLACE
                        ? partitioning.matches(folder, fixed)
                        : fresh.contains(partitioning.values(folder)))
                .toList();
    }

    /** After {@code repartition(n)} or {@code coalesce(n)} each morsel is a part. */
    private static final class MorselParts implements BatchSink {
        private final PartFiles files;
        private PartFiles.@Nullable Part part;
        private int current;

        MorselParts(PartFiles files) {
            this.files = files;
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            if (part == null || morsel != current) {
                finish();
                part = files.part("", morsel);
                current = morsel;
            }
            part.write(batch);
        }

        @Override
        public void finish() {
            if (part != null) {
                part.finish();
            }
        }
    }
}
