package dev.sinter.files.delta;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.files.FileRequest;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.WritersTurn;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.Protocol;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.scan.DeltaScan;
import dev.sinter.files.delta.write.DeltaTarget;
import dev.sinter.files.delta.write.NewMetadata;
import dev.sinter.files.delta.write.Protocols;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.FileProperty;
import dev.sinter.table.IfExists;
import dev.sinter.table.Maintenance;
import dev.sinter.table.PathReference;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableNotes;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.TimeTravel;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The Delta table in a folder. Its columns are those that it had when it was opened, and each query reads the newest commit,
 * unless the table was opened at an older version.
 */
public final class DeltaTable implements Table {
    private final Path root;
    private final FileAccess access;
    private final Supplier<QueryContext> contexts;
    private final TableMetadata metadata;
    private final Protocol protocol;
    private final Schema schema;

    /** The version that it stays at, or null to follow the log. */
    private final @Nullable DeltaSnapshot fixed;

    /** Kept so that all mentions in a query are of one table, and so read one snapshot. */
    private DeltaTable successor = this;

    private List<Object> lastVersion = List.of();

    /**
     * The table as it is in a snapshot, and from then on.
     *
     * @param access the rules of whoever opens it. A query goes by those of its own session
     * @param contexts the threads and memory for reading checkpoints
     */
    public DeltaTable(DeltaSnapshot opened, FileAccess access, Supplier<QueryContext> contexts) {
        this(opened, false, access, contexts);
    }

    private DeltaTable(DeltaSnapshot opened, boolean stays, FileAccess access, Supplier<QueryContext> contexts) {
        this.root = opened.root();
        this.access = access;
        this.contexts = contexts;
        metadata = opened.metadata();
        protocol = opened.protocol();
        schema = metadata.columns();
        fixed = stays ? opened : null;
    }

    /** Opens a table that must be there. */
    public static DeltaTable open(FileRequest request, QueryContext context, Supplier<QueryContext> contexts) {
        FileAccess access = FileAccess.of(context.settings());
        DeltaRequest asked = DeltaRequest.of(request, access);
        DeltaLog log = new DeltaLog(asked.root(), access);
        TimeTravel time = asked.time();
        DeltaTable table = new DeltaTable(
                time == null ? pinned(log, context) : at(log, time, context), time != null, access, contexts);
        DeltaRequest.checkColumns(request, table.schema, table.root);
        return table;
    }

    /** The table that a statement may write in a folder, or null if there is none. */
    public static @Nullable DeltaTable find(Path root, QueryContext context, Supplier<QueryContext> contexts) {
        FileAccess access = FileAccess.of(context.settings());
        DeltaLog log = new DeltaLog(root, access);
        return log.latestOrNull(context) == null ? null : new DeltaTable(pinned(log, context), access, contexts);
    }

    /** The table with all commits so far, even those that came after the statement first read it. */
    public static DeltaTable newest(Path root, QueryContext context, Supplier<QueryContext> contexts) {
        FileAccess access = FileAccess.of(context.settings());
        return new DeltaTable(new DeltaLog(root, access).latest(context), access, contexts);
    }

    /** Lets a statement that has lost to another keep Sinter's other writers out, before it reads its target again. */
    public static void awaitTurn(Path root, Settings writer, Cancellation cancellation) {
        Transaction transaction = Transaction.of(cancellation);
        if (transaction != null && transaction.isExclusive()) {
            FileAccess access = FileAccess.of(writer);
            WritersTurn.take(new DeltaLog(root, access).folder(), access, cancellation)
                    .close();
        }
    }

    private static DeltaSnapshot pinned(DeltaLog log, QueryContext context) {
        return Transaction.pinned(
                context.cancellation(), List.of(DeltaTable.class, log.root().normalize()), () -> log.latest(context));
    }

    private static DeltaSnapshot at(DeltaLog log, TimeTravel time, QueryContext context) {
        return log.at(
                time.byVersion() ? time.value() : log.versionAt(Math.floorDiv(time.value(), 1000), context), context);
    }

    public Path root() {
        return root;
    }

    public DeltaLog log(Settings reader) {
        return new DeltaLog(root, FileAccess.of(reader));
    }

    /** The snapshot that a statement reads. One that writes gets the same each time that it asks. */
    public DeltaSnapshot current(Settings reader, Cancellation cancellation) {
        checkAccess(reader);
        return fixed != null ? fixed : pinned(log(reader), context(reader, cancellation));
    }

    TableMetadata metadata() {
        return metadata;
    }

    QueryContext context(Settings reader, Cancellation cancellation) {
        QueryContext spare = contexts.get();
        return new QueryContext(reader, spare.memory(), cancellation, spare.workers(), spare.spills());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean enforcesNotNull() {
        return true;
    }

    @Override
    public DeltaScan snapshot() {
        QueryContext context = contexts.get();
        return scan(fixed != null ? fixed : new DeltaLog(root, access).latest(context), access, context);
    }

    @Override
    public DeltaScan snapshot(Settings reader, Cancellation cancellation) {
        return scan(read(reader, cancellation), FileAccess.of(reader), context(reader, cancellation));
    }

    /** As {@link #current}, for a statement that is to use its rows: here, from a cache, or in another engine. */
    private DeltaSnapshot read(Settings reader, Cancellation cancellation) {
        DeltaSnapshot now = current(reader, cancellation);
        if (fixed == null) {
            DeltaTarget.noteRead(now.metadata(), cancellation);
        }
        return now;
    }

    private DeltaScan scan(DeltaSnapshot snapshot, FileAccess allowed, QueryContext context) {
        return new DeltaScan(root, narrowed(snapshot.metadata()), DeltaScan.filesOf(snapshot), allowed, context);
    }

    /** Later metadata with only this table's columns, in their order. */
    private TableMetadata narrowed(TableMetadata later) {
        if (later.equals(metadata)) {
            return later;
        }
        Map<String, DeltaField> byName = new HashMap<>();
        later.schema().fields().forEach(field -> byName.put(Names.key(field.name()), field));
        List<DeltaField> fields = new ArrayList<>();
        for (Field column : schema.fields()) {
            DeltaField field = byName.remove(Names.key(column.name()));
            if (field == null
                    || !field.type().toType().equals(column.type())
                    || !Objects.equals(field.toField().limit(), column.limit())) {
                throw new SinterException(
                        "51024",
                        "The column " + Names.quote(column.name()) + " of the Delta table " + root
                                + " has changed since it was opened. Make the view or DataFrame again");
            }
            fields.add(field);
        }
        List<String> partitioning = new ArrayList<>(later.partitionColumns());
        partitioning.removeIf(name -> byName.containsKey(Names.key(name)));
        return new TableMetadata(
                later.id(), null, null, new DeltaType.Struct(fields), partitioning, later.configuration(), null);
    }

    @Override
    public void checkAccess(Settings reader) {
        FileAccess.of(reader).check(root);
    }

    @Override
    public DeltaTable refreshed(QueryContext context) {
        return withPresentColumns(context.settings(), context.cancellation());
    }

    @Override
    public DeltaTable withPresentColumns(Settings reader, Cancellation cancellation) {
        DeltaSnapshot now = current(reader, cancellation);
        synchronized (this) {
            if (!now.metadata().equals(successor.metadata) || !now.protocol().equals(successor.protocol)) {
                successor = now.metadata().equals(metadata) && now.protocol().equals(protocol)
                        ? this
                        : new DeltaTable(now, access, contexts);
            }
            return successor;
        }
    }

    @Override
    public List<FileProperty> metadataFields() {
        List<FileProperty> all = List.of(FileProperty.values());
        return all.subList(1, all.size());
    }

    @Override
    public List<String> partitionColumns() {
        return metadata.partitionOrdinals().stream()
                .map(ordinal -> schema.field(ordinal).name())
                .toList();
    }

    private DeltaTarget target() {
        if (fixed != null) {
            throw new SinterException("42809", "An earlier version of the Delta table " + root + " cannot be changed");
        }
        return new DeltaTarget(
                root, metadata, metadata, context -> current(context.settings(), context.cancellation()));
    }

    @Override
    public TableWriter writer(WriteRequest request) {
        for (String option : List.of("replaceWhere", "mergeSchema", "overwriteSchema")) {
            if (!WriteRequest.copy(request.options())
                    .getOrDefault(option, "false")
                    .equalsIgnoreCase("false")) {
                throw SinterException.unsupported(
                        "the option `" + option + "` with insertInto; use saveAsTable or save");
            }
        }
        return target().writer(request);
    }

    @Override
    public TableWriter changer(boolean onlyRemoves) {
        return target().changer(onlyRemoves, WriteRequest.of(IfExists.REPLACE));
    }

    @Override
    public TableWriter deleter() {
        return target().deleter();
    }

    @Override
    public Map<String, String> checks() {
        return DeltaTarget.checksOf(metadata);
    }

    @Override
    public TableNotes notes() {
        TableNotes stored = NewMetadata.notesOf(metadata);
        Map<String, String> properties = Protocols.asProperties(protocol);
        properties.putAll(stored.properties());
        return stored.withProperties(properties);
    }

    /** Some notes without the properties by which {@link #notes} only shows the protocol. */
    TableNotes withoutProtocol(TableNotes notes) {
        Map<String, String> properties = new HashMap<>(notes.properties());
        properties.entrySet().removeAll(Protocols.asProperties(protocol).entrySet());
        return notes.withProperties(properties);
    }

    @Override
    public Table redefined(ColumnAlteration columns, TableNotes notes, String statement, QueryContext context) {
        target().alter(columns, withoutProtocol(notes), statement, context);
        return newest(root, context, contexts);
    }

    @Override
    public Maintenance.Report maintain(Maintenance request, Maintenance.Statement statement) {
        return target().maintain(request, statement);
    }

    /** An id is that of {@link ScannedFile#id} in the {@link #current} snapshot. */
    @Override
    public @Nullable Table withRowIds() {
        return fixed != null ? null : new WithRowIds(this);
    }

    private record WithRowIds(DeltaTable table) implements Table {
        @Override
        public Schema schema() {
            return new Schema(LogicalPlan.concat(table.schema.fields(), List.of(DeltaScan.ROW_ID)));
        }

        @Override
        public TableSource snapshot() {
            return table.snapshot().withRowIds();
        }

        @Override
        public TableSource snapshot(Settings reader, Cancellation cancellation) {
            return table.snapshot(reader, cancellation).withRowIds();
        }

        @Override
        public List<FileProperty> metadataFields() {
            return table.metadataFields();
        }

        @Override
        public List<Path> roots() {
            return table.roots();
        }
    }

    @Override
    public DeltaTable asOf(TimeTravel time, Settings reader, Cancellation cancellation) {
        if (fixed != null) {
            throw TimeTravel.givenTwice();
        }
        return new DeltaTable(at(log(reader), time, context(reader, cancellation)), true, access, contexts);
    }

    @Override
    public Table history(Settings reader, Cancellation cancellation) {
        return DeltaReports.history(log(reader), current(reader, cancellation), cancellation);
    }

    @Override
    public Table detail(Settings reader, Cancellation cancellation) {
        return DeltaReports.detail(current(reader, cancellation));
    }

    @Override
    public Object version(Settings reader, Cancellation cancellation) {
        DeltaSnapshot now = read(reader, cancellation);
        List<Object> version = List.of(now.metadata().id(), now.version(), now.timestamp());
        synchronized (this) {
            lastVersion = version.equals(lastVersion) ? lastVersion : version;
            return lastVersion;
        }
    }

    @Override
    public List<Path> roots() {
        return List.of(root);
    }

    @Override
    public List<Path> files(Settings reader) {
        return current(reader, new Cancellation()).files().stream()
                .map(file -> LogPaths.resolve(root, file.path()))
                .toList();
    }

    @Override
    public TableLocation location() {
        return new TableLocation("delta", root);
    }

    @Override
    public @Nullable PathReference published(Settings reader, Cancellation cancellation) {
        DeltaSnapshot now = read(reader, cancellation);
        return Disk.isLocal(root) && now.metadata().columns().equals(schema)
                ? new PathReference(
                        "delta", root.toString(), Map.of("versionAsOf", Long.toString(now.version())), false)
                : null;
    }

    @Override
    public PathReference reference(ZoneId zone) {
        return new PathReference("delta", root + (fixed == null ? "" : "@v" + fixed.version()), Map.of(), false);
    }
}
