package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.Locations;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a query as one file, in the query's order. */
public final class SingleFileWriter implements TableWriter {
    private final Path path;
    private final Output output;
    private final Schema schema;
    private final boolean overwrite;
    private final StagedWrite write;
    private @Nullable ParallelWrite rows;

    public SingleFileWriter(Path path, Output output, Schema schema, boolean overwrite, Disk disk) {
        output.check(schema, schema);
        this.path = path;
        this.output = output;
        this.schema = schema;
        this.overwrite = overwrite;
        this.write = new StagedWrite(path, disk);
    }

    @Override
    public String describe() {
        return output.name() + " " + Locations.text(path) + ", "
                + (overwrite ? IfExists.REPLACE : IfExists.FAIL).describe();
    }

    @Override
    public List<Path> paths() {
        return List.of(path);
    }

    @Override
    public boolean begin(QueryContext context) {
        write.begin(context, this::replaced);
        PartFiles file = new PartFiles(write.staging(), path, output, schema, PartFiles.Kind.ONE_FILE, 0, context);
        rows = write.opened(new ParallelWrite(file, schema, null));
        return true;
    }

    @Override
    public OrderedWrite ordered() {
        return rows();
    }

    private ParallelWrite rows() {
        return Objects.requireNonNull(rows, "not begun");
    }

    @Override
    public BatchSink newSink() {
        return rows().onlySink();
    }

    @Override
    public long commit() {
        rows().finish(true);
        return write.onDisk(() -> {
            write.staging().commit(target -> Optional.of(replaced(target)));
            return rows().files.rows();
        });
    }

    @Override
    public void abort() {
        write.abort();
    }

    private List<String> replaced(Path target) {
        if (!Disk.exists(target)) {
            return List.of();
        }
        if (!Disk.isFile(target)) {
            throw new SinterException("42K04", "The path " + path + " already exists, and is not a file")
                    .named("PATH_ALREADY_EXISTS", "outputPath", path.toString());
        }
        if (!overwrite) {
            throw new SinterException(
                            "42K04", "The file " + path + " already exists. Add the option (OVERWRITE) to replace it")
                    .named("PATH_ALREADY_EXISTS", "outputPath", path.toString());
        }
        return List.of("");
    }
}
