package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.context.Settings;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.ListedFile;
import dev.sinter.files.access.Locations;
import dev.sinter.files.write.FolderWriter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.FileProperty;
import dev.sinter.table.FileState;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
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
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Files of one format as a table. Its columns are fixed when it is made: those of the files, then those of the folders.
 * Each query lists and reads the files afresh. A {@link FileIndex} says which there are, a {@link FileDecoder} reads
 * them, and a {@link FolderWriter} adds or replaces some.
 */
public final class FileTable implements Table {
    private final FileRequest request;
    private final Supplier<QueryContext> contexts;
    private final FileAccess access;
    private final Dialect dialect;
    private final ZoneId zone;
    private final FileIndex index;
    private final PartitionColumns partitioning;
    private final FileDecoder decoder;
    private final Schema schema;
    /** For each column its position among the partition columns, or -1. */
    private final int[] partitionIndexes;

    private final @Nullable PartitionPlaces places;

    /**
     * Checks the options and the paths, and infers what the request leaves open.
     *
     * @param context the threads, memory and cancellation of the statement that opens the table
     * @param contexts the same for later statements, which look into files while they are planned
     */
    public FileTable(FileRequest request, QueryContext context, Supplier<QueryContext> contexts) {
        this(request, FileAccess.of(context.settings()), null, context, contexts);
    }

    /** A table for one statement, which may add its columns to that statement's guesses in place of inferring them. */
    public FileTable(FileRequest request, GuessedTypes guesses, QueryContext context, Supplier<QueryContext> contexts) {
        this(request, FileAccess.of(context.settings()), guesses, context, contexts);
    }

    /** A table that is opened under other rules than the context's, as a file that the engine itself wrote is. */
    public FileTable(FileRequest request, FileAccess access, QueryContext context, Supplier<QueryContext> contexts) {
        this(request, access, null, context, contexts);
    }

    private FileTable(
            FileRequest request,
            FileAccess access,
            @Nullable GuessedTypes guesses,
            QueryContext context,
            Supplier<QueryContext> contexts) {
        this.request = request;
        this.contexts = contexts;
        this.access = access;
        dialect = context.settings().dialect();
        FileOptions options = new FileOptions(request.options());
        zone = options.has("timeZone") ? zone(options.text("timeZone", "")) : request.zone();
        index = new FileIndex(request, options, zone);
        FormatChoice choice =
                new FormatChoice(request, options, zone, context.settings().dialect());
        List<ListedFile> files = index.list(access, context.cancellation());
        FormatChoice.Chosen format = choice.of(files);
        partitioning =
                new PartitionColumns(files, request.partitionColumns(), request.schema(), zone, request.detect());
        try {
            List<DataFile> data = FileIndex.dataFiles(files);
            GuessedTypes.Entry guessed =
                    guesses != null && request.schema() == null && choice.countsEveryFile() && !data.isEmpty()
                            ? guesses.of(request, format.reader(), data, context)
                            : null;
            decoder = new FileDecoder(choice, format, request.schema(), guessed, partitioning.columns(), data, context);
        } catch (SinterException e) {
            // A write that fails here, since another has just removed a file, starts again.
            Transaction writer = Transaction.of(context.cancellation());
            if (writer != null) {
                writer.readFiles(index.asInput(files, access));
            }
            throw e;
        }
        if (request.schema() == null && decoder.stored().size() == 0) {
            String cause = files.isEmpty() ? "there are no files" : "no file has any";
            throw new SinterException(
                            "42KD9", "Cannot infer the columns of " + index.place() + ": " + cause + ". Give a schema")
                    .named("UNABLE_TO_INFER_SCHEMA", "format", "the files at " + index.place());
        }
        List<Field> fields = new ArrayList<>(decoder.stored().fields());
        int[] indexes = new int[fields.size() + partitioning.columns().size()];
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
        partitionIndexes = indexes;
        schema = new Schema(fields);
        places = null;
    }

    private FileTable(FileTable same, @Nullable PartitionPlaces places) {
        this.request = same.request;
        this.contexts = same.contexts;
        this.access = same.access;
        this.dialect = same.dialect;
        this.zone = same.zone;
        this.index = same.index;
        this.partitioning = same.partitioning;
        this.decoder = same.decoder;
        this.schema = same.schema;
        this.partitionIndexes = same.partitionIndexes;
        this.places = places == null ? null : places.unlessEmpty();
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new SinterException("42616", "The option `timeZone` names no known zone: '" + name + "'", e);
        }
    }

    @Override
    public FileTable refreshed(QueryContext context) {
        return reopened(request, context);
    }

    private FileTable reopened(FileRequest next, QueryContext context) {
        FileTable fresh = new FileTable(next, context, contexts);
        if (places != null
                && !new Schema(fresh.partitionFields()).types().equals(new Schema(partitionFields()).types())) {
            throw SinterException.unsupported(
                    "changing the partition columns of files after dropping or moving a partition");
        }
        return places == null ? fresh : new FileTable(fresh, places);
    }

    /** No file is rewritten, so it takes only the changes after which the files still mean what they did. */
    @Override
    public ColumnAlteration.Result withColumns(ColumnAlteration alteration, QueryContext context) {
        boolean hasFiles = places != null
                || !index.list(FileAccess.of(context.settings()), context.cancellation())
                        .isEmpty();
        for (ColumnAlteration.Effect change : alteration.effects()) {
            if (hasFiles && !decoder.survives(change)) {
                throw SinterException.unsupported(
                        change.clause() + " on a table that has " + decoder.formatName() + " files"
                                + (change == ColumnAlteration.Effect.ADD
                                        ? ", unless its option `mode` is PERMISSIVE"
                                        : "; use CREATE TABLE AS to write them afresh"));
            }
        }
        FileRequest next = request.declaring(alteration.schema(), alteration.partitionColumns());
        return new ColumnAlteration.Result(reopened(next, context), null);
    }

    @Override
    public Table withFiles(String format, Map<String, String> options, QueryContext context) {
        return reopened(
                new FileRequest(format, List.of(), options, schema, partitionColumns(), request.zone(), false, true),
                context);
    }

    @Override
    public @Nullable String firstLack(Set<String> columns, QueryContext context) {
        for (ListedFile listed : index.list(FileAccess.of(context.settings()), context.cancellation())) {
            String column = decoder.firstMissing(listed.file(), columns, context);
            if (column != null) {
                return listed.file().path() + " has no " + Names.quote(column);
            }
        }
        return null;
    }

    private PartitionPlaces places() {
        return places != null ? places : new PartitionPlaces(Map.of(), Map.of());
    }

    @Override
    public Table withPartition(Value[] values, @Nullable Path folder, QueryContext context) {
        if (folder != null && roots().stream().anyMatch(root -> root.normalize().startsWith(folder.normalize()))) {
            throw new SinterException(
                    "42616",
                    "A partition's location cannot hold its table's folder, whose rows would be read twice: "
                            + Locations.text(folder));
        }
        FileIndex files =
                folder == null ? null : FileIndex.ofPartition(folder, request.declaring(schema, List.of()), zone);
        if (files != null) {
            files.list(FileAccess.of(context.settings()), context.cancellation());
        }
        return files == null && places == null
                ? this
                : new FileTable(this, places().with(PartitionPlaces.key(values, partitionFields()), files));
    }

    @Override
    public Table withoutPartitions(List<Value[]> partitions, QueryContext context) {
        List<Field> columns = partitionFields();
        List<FilePart> listed = partsOf(index.list(FileAccess.of(context.settings()), context.cancellation()));
        List<List<Literal>> keys = partitions.stream()
                .map(values -> PartitionPlaces.key(values, columns))
                .toList();
        return new FileTable(this, places().without(keys, listed, columns));
    }

    @Override
    public FileState fileState() {
        Map<String, String> settings = dialect.toMap();
        settings.put("time_zone", request.zone().getId());
        return new FileState(settings, places().passedOver());
    }

    @Override
    public Table passingOver(List<FileState.PassedOver> files, QueryContext context) {
        List<FilePart> listed = partsOf(index.list(FileAccess.of(context.settings()), context.cancellation()));
        return new FileTable(this, places().passingOver(files, listed, partitionFields()));
    }

    @Override
    public Table withAllPartitions() {
        return places == null ? this : new FileTable(this, new PartitionPlaces(places.moved(), Map.of()));
    }

    @Override
    public @Nullable Path folderOf(Value[] partition, QueryContext context) {
        List<Literal> key = PartitionPlaces.key(partition, partitionFields());
        FileIndex moved = places().moved().get(key);
        if (moved != null) {
            return moved.paths().get(0);
        }
        for (FilePart part : partsOf(index.list(FileAccess.of(context.settings()), context.cancellation()))) {
            if (PartitionPlaces.key(part.values, partitionFields()).equals(key)) {
                return part.file.path().getParent();
            }
        }
        return null;
    }

    @Override
    public TableWriter writer(WriteRequest write) {
        TableLocation location = location();
        if (location == null) {
            throw new SinterException("42809", write.table() + " is not one folder, and cannot be written");
        }
        if (places != null && !places.moved().isEmpty()) {
            throw SinterException.unsupported(
                    "writing to " + write.table() + ", a partition of which has a LOCATION of its own");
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
        List<Path> paths = index.paths();
        if (request.schema() != null || paths.size() != 1 || places != null) {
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
        boolean plain = decoder.formatName().equals("parquet") && Files.isRegularFile(paths.get(0));
        return new PathReference(
                decoder.formatName(), Locations.text(paths.get(0)), options, request.detect() && !plain);
    }

    /** For each path, the part before its first pattern. */
    @Override
    public List<Path> roots() {
        return places == null ? index.roots() : LogicalPlan.concat(index.roots(), places.roots());
    }

    @Override
    public List<Path> files(Settings reader) {
        FileAccess allowed = FileAccess.of(reader);
        Cancellation cancellation = new Cancellation();
        List<FilePart> listed = partsOf(index.list(allowed, cancellation));
        return places().apply(listed, partitionFields(), allowed, cancellation).stream()
                .map(part -> part.file.path())
                .toList();
    }

    /** Null for a glob. */
    @Override
    public @Nullable TableLocation location() {
        List<Path> paths = index.paths();
        return paths.size() == 1 && index.roots().equals(paths)
                ? new TableLocation(decoder.formatName(), paths.get(0))
                : null;
    }

    @Override
    public FileInput asInput(Settings reader, Cancellation cancellation) {
        FileAccess allowed = FileAccess.of(reader);
        return index.asInput(index.list(allowed, cancellation), allowed);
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
        if (reader.restrictions().folders() != null) {
            index.checkAccess(FileAccess.of(reader));
            places().moved().values().forEach(files -> files.checkAccess(FileAccess.of(reader)));
        }
    }

    private TableSource snapshot(FileAccess allowed, Cancellation cancellation) {
        List<ListedFile> listed = index.read(allowed, cancellation);
        if (places != null) {
            List<FilePart> parts = places.apply(partsOf(listed), partitionFields(), allowed, cancellation);
            List<DataFile> files = parts.stream().map(part -> part.file).toList();
            return new FileSnapshot(this, cancellation, schema, files, parts, List.of());
        }
        return new FileSnapshot(this, cancellation, schema, FileIndex.dataFiles(listed), partsOf(listed), List.of());
    }

    private List<FilePart> partsOf(List<ListedFile> listed) {
        List<FilePart> parts = new ArrayList<>(listed.size());
        Map<List<String>, Value[]> values = new HashMap<>();
        for (ListedFile file : listed) {
            parts.add(new FilePart(
                    file.file(), values.computeIfAbsent(file.folders(), key -> partitioning.valuesOf(file))));
        }
        return parts;
    }

    @Override
    public List<FileProperty> metadataFields() {
        List<FileProperty> all = List.of(FileProperty.values());
        return all.subList(1, decoder.numbersRows() ? all.size() : all.size() - 1);
    }

    /** A column's position among a file's values, or -1. The properties that a snapshot adds follow the partitions. */
    int partitionIndex(int ordinal) {
        int property = ordinal - schema.size();
        if (property < 0) {
            return partitionIndexes[ordinal];
        }
        return property < FileProperty.ROW_INDEX.position()
                ? partitioning.columns().size() + property
                : -1;
    }

    /** The table's columns, which a snapshot may have extended, with all that it takes to read them. */
    SliceReader reader(Schema columns) {
        List<Integer> indexes = new ArrayList<>();
        for (int ordinal = 0; ordinal < columns.size(); ordinal++) {
            indexes.add(partitionIndex(ordinal));
        }
        return decoder.forSlices(columns, indexes);
    }

    QueryContext planningContext(Cancellation query) {
        QueryContext context = contexts.get();
        context.cancellation().belongTo(query);
        return context;
    }

    FileIndex index() {
        return index;
    }

    FileDecoder decoder() {
        return decoder;
    }
}
