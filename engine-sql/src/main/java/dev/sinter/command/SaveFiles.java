package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.Locations;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.IfExists;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a query as a folder: {@code DataFrameWriter.save} and INSERT OVERWRITE DIRECTORY. */
public record SaveFiles(@Nullable Path path, DataSource source, LogicalPlan query, IfExists ifExists) implements Write {
    /** As the constructor, for a path as text, which may be a URI that only the session's remote engine knows. */
    public static SaveFiles at(String path, DataSource source, LogicalPlan query, IfExists ifExists) {
        if (!Locations.isForeign(path) || source.hasPath()) {
            return new SaveFiles(FileReading.path(path), source, query, ifExists);
        }
        Map<String, String> options = WriteRequest.copy(source.options());
        options.put("path", path);
        return new SaveFiles(
                null, new DataSource(source.format(), options, source.partitionColumns()), query, ifExists);
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        return isRemote(session, cancellation)
                ? writeRemote(session, cancellation)
                : session.write(plan(session, cancellation), cancellation);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        if (isRemote(session, cancellation)) {
            throw RemoteWrite.notExplained();
        }
        return List.of(plan(session, cancellation));
    }

    private boolean isRemote(Environment session, Cancellation cancellation) {
        return path == null
                && new FileReading(session, cancellation)
                        .isRemote(source.options().getOrDefault("path", ""));
    }

    private TableWrite plan(Environment session, Cancellation cancellation) {
        if (path != null && source.hasPath()) {
            throw FileOptions.invalid("path", "cannot be set when a path is passed too");
        }
        Path target = path != null ? path : FileReading.path(source.options().getOrDefault("path", ""));
        if (target.toString().isEmpty()) {
            throw FileOptions.invalid("path", "is required");
        }
        LogicalPlan rows = session.analyzer(cancellation).analyze(query);
        if (DeltaEntries.FORMAT.equalsIgnoreCase(source.format())) {
            return new DeltaSave(target.toAbsolutePath(), session, cancellation).plan(source, rows, ifExists);
        }
        return new WritePlans(session).folder(target, source, rows, ifExists);
    }

    private long writeRemote(Environment session, Cancellation cancellation) {
        FileReading.checkFormat(Objects.requireNonNullElse(source.format(), "parquet"));
        Map<String, String> options = WriteRequest.copy(source.options());
        String uri = Objects.requireNonNull(options.remove("path"));
        IfExists mode = new WritePlans(session)
                .request(uri, ifExists, Map.of(), options, query)
                .mode(source.partitionColumns().size());
        return new RemoteWrite(
                        RemoteWrite.Kind.FILES,
                        List.of(uri),
                        new DataSource(source.format(), options, source.partitionColumns()),
                        mode,
                        Map.of())
                .run(session.analyzer(cancellation).analyze(query), session, cancellation);
    }
}
