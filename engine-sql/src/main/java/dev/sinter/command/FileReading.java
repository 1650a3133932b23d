package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.FileOpener;
import dev.sinter.context.Cancellation;
import dev.sinter.files.FileRequest;
import dev.sinter.files.FileTable;
import dev.sinter.files.GuessedTypes;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Locations;
import dev.sinter.files.access.ScratchFile;
import dev.sinter.files.delta.DeltaTable;
import dev.sinter.files.write.Output;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens files as tables for one statement of a session.
 *
 * @param guesses the statement's guesses, if it may guess types in place of inferring them
 */
public record FileReading(
        Environment session,
        Cancellation cancellation,
        @Nullable GuessedTypes guesses) implements FileOpener {
    public FileReading(Environment session, Cancellation cancellation) {
        this(session, cancellation, null);
    }

    /** The path for a plain path or a {@code file:} URI. */
    public static Path path(String text) {
        return Locations.parse(text);
    }

    @Override
    public Table open(@Nullable String format, String path, Map<String, String> options) {
        return openNamed(format, List.of(path), options, null, format == null);
    }

    /** Whether a path is a URI that the session's remote engine is to resolve. */
    boolean isRemote(String path) {
        return Locations.isForeign(path) && session.remoteStorage() != null;
    }

    /** As with paths, for their texts. */
    public Table openNamed(
            @Nullable String format,
            List<String> texts,
            Map<String, String> options,
            @Nullable Schema schema,
            boolean detect) {
        Map<String, String> rest = WriteRequest.copy(options);
        List<String> named = texts.isEmpty() ? List.of(Objects.requireNonNullElse(rest.remove("path"), "")) : texts;
        if (session.remoteStorage() == null || named.stream().noneMatch(this::isRemote)) {
            List<Path> paths = new ArrayList<>();
            for (String text : texts) {
                paths.add(Locations.parseGlob(text));
            }
            return open(format, List.copyOf(paths), options, schema, detect);
        }
        String stated = format != null ? format : rest.remove("format");
        String name = stated != null ? stated.toLowerCase(Locale.ROOT) : Output.formatOf(named.get(0));
        if (name == null || (detect && !name.equals("parquet"))) {
            throw SinterException.unsupported("detecting the format and options of " + named.get(0)
                    + ", which only Spark can read; name the format, as read().csv or read().parquet do");
        }
        if (!name.equals("delta")) {
            checkFormat(name);
        }
        return Objects.requireNonNull(session.remoteStorage()).open(name, named, rest, schema, cancellation);
    }

    /** Refuses all but the formats of files, since Spark would take any other name for a connector's. */
    static void checkFormat(String name) {
        if (!List.of("csv", "json", "parquet", "text").contains(name)) {
            throw SinterException.unsupported("files of the format `" + name + "`");
        }
    }

    /** With no paths the option "path" names one. With {@code detect}, Spark's defaults do not hold. */
    public Table open(
            @Nullable String format,
            List<Path> paths,
            Map<String, String> options,
            @Nullable Schema schema,
            boolean detect) {
        ZoneId zone = session.settings().timeZone();
        return open(new FileRequest(format, paths, Map.copyOf(options), schema, List.of(), zone, detect, false));
    }

    Table open(FileRequest request) {
        QueryContext context = session.newContext(cancellation);
        if (request.namesDelta(FileAccess.of(session.settings()))) {
            return DeltaTable.open(request, context, session.laterContexts());
        }
        FileRequest files = withSessionDefaults(request);
        return guesses == null
                ? new FileTable(files, context, session.laterContexts())
                : new FileTable(files, guesses, context, session.laterContexts());
    }

    private FileRequest withSessionDefaults(FileRequest request) {
        FileRequest given = request;
        for (String option : List.of("ignoreCorruptFiles", "ignoreMissingFiles")) {
            String value = session.keys().get("spark.sql.files." + option);
            given = value == null ? given : given.withDefault(option, value.strip());
        }
        boolean asSpark = !request.detect()
                && "permissive".equals(session.settings().dialect().chosen("read_mode"));
        return asSpark ? given.withDefault("recursiveFileLookup", "false") : given;
    }

    /** Reads texts as if they were the lines of one file, and keeps the rows in memory. */
    public Table load(String format, Iterator<String> lines, Map<String, String> options, @Nullable Schema schema) {
        try (ScratchFile file = ScratchFile.of(session.settings().tempDirectory(), lines)) {
            ZoneId zone = session.settings().timeZone();
            FileRequest request = new FileRequest(
                    format, List.of(file.path()), Map.copyOf(options), schema, List.of(), zone, false, false);
            Table source = new OwnFile(
                    new FileTable(request, FileAccess.ALL, session.newContext(cancellation), session.laterContexts()));
            MemoryTable rows = new MemoryTable(source.schema());
            session.load(TableRelation.of(format, source), rows, cancellation);
            return rows;
        }
    }

    /** A file that the engine wrote for itself, and so may read whatever the session's file access. */
    private record OwnFile(FileTable file) implements Table {
        @Override
        public Schema schema() {
            return file.schema();
        }

        @Override
        public TableSource snapshot() {
            return file.snapshot();
        }
    }
}
