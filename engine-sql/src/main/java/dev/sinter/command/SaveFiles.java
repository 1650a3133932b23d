package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.files.access.FileOptions;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.IfExists;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes a query as a folder: {@code DataFrameWriter.save} and INSERT OVERWRITE DIRECTORY. */
public record SaveFiles(@Nullable Path path, DataSource source, LogicalPlan query, IfExists ifExists) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation) {
        if (path != null && source.hasPath()) {
            throw FileOptions.invalid("path", "cannot be set when a path is passed too");
        }
        Path target = path != null ? path : FileReading.path(source.options().getOrDefault("path", ""));
        if (target.toString().isEmpty()) {
            throw FileOptions.invalid("path", "is required");
        }
        LogicalPlan rows = session.analyzer(cancellation).analyze(query);
        return new FileWriting(session, cancellation).folder(target, source, rows, ifExists);
    }
}
