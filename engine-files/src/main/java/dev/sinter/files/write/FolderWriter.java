package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.Locations;
import dev.sinter.files.access.Staging;
import dev.sinter.files.access.WriteArea;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.table.WriteTask;
import dev.sinter.table.WrittenParts;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a query as a folder of part files. */
public final class FolderWriter implements TableWriter {
    private final Path path;
    private final Output output;
    private final Schema schema;
    private final List<String> partitionBy;
    private final PartitionFolders partitioning;
    private final IfExists ifExists;
    private final Map<String, Value> fixed;
    private final int parts;
    private final StagedWrite write;
    private @Nullable ParallelWrite rows;
    private boolean joinsFiles;

    /** Checks the options and the columns, and looks at no file. */
    public FolderWriter(
            TableLocation target, Schema schema, List<String> partitionBy, WriteRequest request, Disk disk) {
        Map<String, String> options = WriteRequest.copy(request.options());
        options.remove("path");
        options.remove(WriteRequest.OVERWRITE_MODE);
        Output.inherit(options, "maxRecordsPerFile", request.settings().apply("spark.sql.files.maxRecordsPerFile"));
        // A mistake in the mode is refused even where it would not matter.
        request.isDynamic();
        this.path = target.path();
        this.output = Output.inSession(target.format(), options, request, false);
        this.schema = schema;
        this.partitionBy = partitionBy;
        this.partitioning = new PartitionFolders(schema, partitionBy, output, path.getFileSystem());
        this.ifExists = request.mode(partitionBy.size());
        this.fixed = request.fixed();
        this.parts = request.parts();
        this.write = new StagedWrite(path, disk);
        output.check(schema, partitioning.stored());
    }

    @Override
    public String describe() {
        return output.name() + " " + Locations.text(path) + ", " + ifExists.describe()
                + (partitionBy.isEmpty() ? "" : ", PartitionBy: " + partitioning.names());
    }

    @Override
    public List<Path> paths() {
        return List.of(path);
    }

    @Override
    public boolean begin(QueryContext context) {
        ExistingOutput before = write.begin(context, target -> Optional.ofNullable(inspect(target)))
                .orElse(null);
        if (before == null) {
            return false;
        }
        joinsFiles = ifExists == IfExists.APPEND && !before.folders.isEmpty();
        long firstPart = ifExists == IfExists.APPEND ? before.nextPart : 0;
        PartFiles.Kind kind =
                partitionBy.isEmpty() && parts == 0 ? PartFiles.Kind.SIZED_PARTS : PartFiles.Kind.FEW_PARTS;
        Staging staging = write.staging();
        PartFiles files =
                new PartFiles(staging, staging.target(), output, partitioning.stored(), kind, firstPart, context);
        rows = write.opened(new ParallelWrite(files, schema, partitionBy.isEmpty() ? null : partitioning));
        return true;
    }

    private ParallelWrite rows() {
        return Objects.requireNonNull(rows, "not begun");
    }

    /** After {@code repartition(n)} or {@code coalesce(n)} each morsel is a part, whichever worker has it. */
    private boolean writesMorselsApart() {
        return partitionBy.isEmpty() && parts > 1;
    }

    @Override
    public @Nullable OrderedWrite ordered() {
        return writesMorselsApart() ? null : rows();
    }

    @Override
    public BatchSink newSink() {
        return writesMorselsApart() ? new MorselParts(rows()) : rows().onlySink();
    }

    /** One part needs one writer, and other processes reach no file system but the default one. */
    @Override
    public boolean writeElsewhere(Function<WriteTask, List<WrittenParts>> cluster) {
        return parts != 1
                && Disk.isLocal(path)
                && write.onDisk(() -> {
                    WriteTask task =
                            new PartWriter(write.staging().openAttempts(), output.recipe(), schema, partitionBy);
                    rows().files.adopt(cluster.apply(task), write.staging());
                    return true;
                });
    }

    @Override
    public long commit() {
        PartFiles written = rows().files;
        rows().finish(partitionBy.isEmpty() && !joinsFiles);
        return write.onDisk(() -> {
            write.staging().create(Staging.MARKER).close();
            return write.staging().commit(target -> Optional.ofNullable(replaced(target, written.folders())))
                    ? written.rows()
                    : 0L;
        });
    }

    @Override
    public void abort() {
        write.abort();
    }

    /** Asked before the query runs, and again at the commit. Null if the write is to be skipped. */
    private @Nullable ExistingOutput inspect(Path target) throws IOException {
        if (Disk.exists(target) && ifExists == IfExists.SKIP) {
            return null;
        }
        if (Disk.exists(target) && (ifExists == IfExists.FAIL || (ifExists == IfExists.FILL && !isEmpty(target)))) {
            throw new SinterException(
                            "42K04",
                            "The path " + path + " already exists. Use the mode overwrite or append to change it")
                    .named("PATH_ALREADY_EXISTS", "outputPath", path.toString());
        }
        if (Disk.exists(target) && !Disk.isFolder(target)) {
            boolean replaceable = replacesAll() && Disk.isFile(target);
            if (!replaceable || !(output.isLossy() || output.name().equals(Output.formatOf(Disk.name(target))))) {
                throw new SinterException(
                        "42K04",
                        "Cannot write part files into " + path + ": it is not a folder"
                                + (replaceable ? ExistingOutput.LOSSY_HINT : ""));
            }
        }
        ExistingOutput existing = new ExistingOutput(target, output, ifExists != IfExists.APPEND, replacesAll());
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

    private @Nullable List<String> replaced(Path target, Set<String> written) throws IOException {
        ExistingOutput existing = inspect(target);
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
}
