package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileListing;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.ListedFile;
import dev.sinter.files.access.ListedInput;
import dev.sinter.files.access.Locations;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.write.FolderWriter;
import dev.sinter.files.write.Output;
import dev.sinter.query.QueryContext;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.FileInput;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Files of one format as a table. Its columns are fixed when it is made: those of the files, then those of the folders.
 * Each query lists and reads the files afresh.
 */
public final class FileTable implements Table {
    private final FileRequest request;
    private final Supplier<QueryContext> contexts;
    private final List<Path> paths;
    private final FileListing listing;
    private final FileAccess access;
    private final String formatName;
    private final FileFormat format;
    private final IgnoredFailures tolerance;
    private final ZoneId zone;
    private final Map<String, String> formatOptions;
    private final PartitionColumns partitioning;
    private final @Nullable SchemaInference inference;
    private final Schema dataSchema;
    private final Schema schema;
    /** For each column its position among the partition columns, or -1; and then that of the file's name. */
    private final int[] partitionIndexes;

    private volatile boolean awaitsFiles;

    /**
     * Checks the options and the paths, and infers what the request leaves open.
     *
     * @param context the threads, memory and cancellation of the statement that opens the table
     * @param contexts the same for later statements, which look into files while they are planned
     */
    public FileTable(FileRequest request, QueryContext context, Supplier<QueryContext> contexts) {
        this(request, FileAccess.of(context.settings()), context, contexts);
    }

    /** A table that is opened under other rules than the context's, as a file that the engine itself wrote is. */
    public FileTable(FileRequest request, FileAccess access, QueryContext context, Supplier<QueryContext> contexts) {
        this.request = request;
        this.contexts = contexts;
        this.access = access;
        FileOptions options = new FileOptions(request.options());
        if (!request.paths().isEmpty() && options.has("path")) {
            throw FileOptions.invalid("path", "cannot be set when paths are passed too");
        }
        paths = request.paths().isEmpty() ? List.of(Locations.parseGlob(options.text("path", ""))) : request.paths();
        zone = options.has("timeZone") ? zone(options.text("timeZone", "")) : request.zone();
        listing = new FileListing(paths, options, zone, request.detect());
        tolerance = new IgnoredFailures(
                options.flag("ignoreMissingFiles", false), options.flag("ignoreCorruptFiles", false));
        boolean merge = options.flag("mergeSchema", true);
        if (request.mayBeAbsent()) {
            Output.passOver(options);
        }
        Schema given = request.schema();
        String stated = request.format() != null ? request.format() : options.text("format", "");
        formatOptions = options.unread();
        FormatRequest formatRequest = new FormatRequest(options, zone, request.detect(), given != null);
        // A faulty option is reported before a missing file.
        FileFormat known = stated.isEmpty() ? null : FileFormats.create(stated.toLowerCase(Locale.ROOT), formatRequest);
        awaitsFiles = request.mayBeAbsent() && given != null;
        List<ListedFile> files = list(access, context.cancellation());
        formatName = stated.isEmpty() ? FormatDetection.of(files) : stated.toLowerCase(Locale.ROOT);
        format = known != null ? known : FileFormats.create(formatName, formatRequest);
        options.refuseOthers(List.of());
        partitioning = new PartitionColumns(files, request.partitionColumns(), given, zone, request.detect());
        if (given != null) {
            inference = null;
            dataSchema = withoutPartitionColumns(given);
            format.check(dataSchema);
        } else {
            inference = new SchemaInference(format, tolerance, !formatName.equals("parquet"));
            boolean partitioned = !partitioning.columns().isEmpty();
            dataSchema = files.isEmpty() ? new Schema(List.of()) : infer(inference, files, partitioned, merge, context);
            if (dataSchema.size() == 0) {
                String cause = files.isEmpty() ? "there are no files" : "no file has any";
                throw new SinterException(
                        "42KD9", "Cannot infer the columns of " + place() + ": " + cause + ". Give a schema");
            }
        }
        List<Field> fields = new ArrayList<>(dataSchema.fields());
        int[] indexes = new int[fields.size() + partitioning.columns().size() + 1];
        Arrays.fill(indexes, -1);
        for (int i = 0; i < partitioning.columns().size(); i++) {
            // As in Spark, a folder's value goes before that of a column with the same name.
            Field column = partitioning.columns().get(i);
            int ordinal = Widening.indexOf(fields, column.name());
            indexes[ordinal < 0 ? fields.size() : ordinal] = i;
            if (ordinal < 0) {
                fields.add(column);
            } else {
                fields.set(ordinal, column);
            }
        }
        indexes[fields.size()] = partitioning.columns().size();
        partitionIndexes = indexes;
        schema = new Schema(fields);
    }

    /** A write that fails here, since another has just removed a file, starts again. */
    private Schema infer(
            SchemaInference from, List<ListedFile> files, boolean partitioned, boolean merge, QueryContext context) {
        try {
            return from.infer(dataFiles(files), partitioned, merge, context);
        } catch (SinterException e) {
            Transaction writer = Transaction.of(context.cancellation());
            if (writer != null) {
                writer.readFiles(new ListedInput(listing, access, files));
            }
            throw e;
        }
    }

    private Schema withoutPartitionColumns(Schema given) {
        List<Field> fields = new ArrayList<>();
        for (Field field : given.fields()) {
            if (field.limit() != null && field.limit().padded()) {
                throw SinterException.unsupported("columns of type char(n) in files; use string or varchar(n)");
            }
            if (Widening.indexOf(partitioning.columns(), field.name()) < 0) {
                fields.add(field);
            }
        }
        return new Schema(fields);
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new SinterException("42616", "The option `timeZone` names no known zone: '" + name + "'", e);
        }
    }

    private List<ListedFile> list(FileAccess allowed, Cancellation cancellation) {
        if (awaitsFiles && listing.isAbsent(allowed)) {
            return List.of();
        }
        awaitsFiles = false;
        return listing.stoppedBy(cancellation).list(allowed);
    }

    private static List<DataFile> dataFiles(List<ListedFile> files) {
        List<DataFile> all = new ArrayList<>(files.size());
        for (ListedFile file : files) {
            all.add(file.file());
        }
        return all;
    }

    @Override
    public FileTable refreshed(QueryContext context) {
        return new FileTable(request, context, contexts);
    }

    @Override
    public TableWriter writer(WriteRequest write) {
        TableLocation location = location();
        if (location == null) {
            throw new SinterException("42809", write.table() + " is not one folder, and cannot be written");
        }
        if (WriteRequest.copy(write.options()).containsKey("path")) {
            throw FileOptions.invalid("path", "cannot be set for a table that exists");
        }
        Map<String, String> options = WriteRequest.copy(request.options());
        options.putIfAbsent("timeZone", zone.getId());
        return new FolderWriter(location, schema, partitionColumns(), write.withDefaults(options), new Disk());
    }

    @Override
    public PathReference reference(ZoneId sessionZone) {
        if (request.schema() != null || paths.size() != 1) {
            throw SinterException.unsupported("printing files that are read "
                    + (request.schema() != null ? "with a given schema" : "from several paths")
                    + " as SQL while they have no name; make them a temporary view");
        }
        Map<String, String> options = WriteRequest.copy(request.options());
        options.remove("path");
        options.remove("format");
        if (!request.zone().equals(sessionZone)) {
            options.putIfAbsent("timeZone", request.zone().getId());
        }
        // One Parquet file leaves nothing to detect, whereas a folder may hold folders that only detection reads.
        boolean plain = formatName.equals("parquet") && Files.isRegularFile(paths.get(0));
        return new PathReference(formatName, Locations.text(paths.get(0)), options, request.detect() && !plain);
    }

    /** The format's name in lower case. */
    String formatName() {
        return formatName;
    }

    /** The files, folders or globs, as absolute paths. */
    List<Path> paths() {
        return paths;
    }

    /** For each path, the part before its first pattern. */
    @Override
    public List<Path> roots() {
        return listing.roots();
    }

    /** Null for a glob. */
    @Override
    public @Nullable TableLocation location() {
        return paths.size() == 1 && roots().equals(paths) ? new TableLocation(formatName, paths.get(0)) : null;
    }

    @Override
    public FileInput asInput(Settings reader, Cancellation cancellation) {
        FileAccess allowed = FileAccess.of(reader);
        return new ListedInput(listing, allowed, list(allowed, cancellation));
    }

    @Override
    public List<String> partitionColumns() {
        return partitionFields().stream().map(Field::name).toList();
    }

    /** The columns that come from folders, outermost first. */
    List<Field> partitionFields() {
        return List.copyOf(partitioning.columns());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return snapshot(access, new Cancellation());
    }

    /** The reader's rules apply, whoever made the table. */
    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        return snapshot(FileAccess.of(reader), cancellation);
    }

    @Override
    public void checkAccess(Settings reader) {
        if (reader.restrictions().folders() == null) {
            return;
        }
        try {
            listing.stoppedBy(new Cancellation()).list(FileAccess.of(reader));
        } catch (SinterException e) {
            // A copy outlasts files that have gone.
            if (!e.sqlState().equals("58030")) {
                throw e;
            }
        }
    }

    private TableSource snapshot(FileAccess allowed, Cancellation cancellation) {
        Transaction writer = Transaction.of(cancellation);
        List<ListedFile> listed = writer == null
                ? list(allowed, cancellation)
                : ListedInput.readBy(writer, listing, allowed, () -> list(allowed, cancellation));
        List<FilePart> parts = new ArrayList<>(listed.size());
        Map<List<String>, Value[]> values = new HashMap<>();
        for (ListedFile file : listed) {
            parts.add(new FilePart(
                    file.file(), values.computeIfAbsent(file.folders(), key -> partitioning.valuesOf(file))));
        }
        return new FileSnapshot(this, cancellation, schema, dataFiles(listed), parts, List.of());
    }

    String place() {
        return Locations.text(paths.get(0)) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    int partitionIndex(int ordinal) {
        return partitionIndexes[ordinal];
    }

    /** The table's columns, which a snapshot may have extended, with all that it takes to read them. */
    SliceReader reader(Schema columns) {
        List<Integer> indexes = new ArrayList<>();
        for (int ordinal = 0; ordinal < columns.size(); ordinal++) {
            indexes.add(partitionIndex(ordinal));
        }
        SliceReader.Format spelled =
                new SliceReader.Format(formatName, formatOptions, zone, request.detect(), request.schema() != null);
        return new SliceReader(spelled, tolerance, dataSchema, columns, indexes);
    }

    IgnoredFailures tolerance() {
        return tolerance;
    }

    QueryContext planningContext(Cancellation query) {
        QueryContext context = contexts.get();
        context.cancellation().belongTo(query);
        return context;
    }

    /** Fails if files that a query is about to read no longer fit the inferred columns. */
    void check(List<DataFile> read, List<DataFile> all, QueryContext context) {
        if (inference != null) {
            inference.check(read, all, dataSchema, context);
        }
    }

    FileScan open(DataFile file) {
        return format.open(file, dataSchema);
    }
}
