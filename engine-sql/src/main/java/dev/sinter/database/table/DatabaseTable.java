package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.Maintenance;
import dev.sinter.table.PathReference;
import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.TimeTravel;
import dev.sinter.table.UniqueKey;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Commit;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table of a database in a folder. ALTER TABLE makes another of these, which shares this one's rows and host if they
 * need not be written afresh.
 */
public final class DatabaseTable implements Table {
    /** The changes to one table that a record of the log must hold, and the files that they name. */
    public record Logged(TableHost host, List<byte[]> changes, int files, long fileBytes, BooleanSupplier isInUse) {}

    /** A table's state at one place in the log. */
    public interface Checkpoint {
        /** Makes it a Delta commit, unless it is one already. If that fails, a later checkpoint makes up for it. */
        void publish(long position);
    }

    /** The files of a table's last published version, which stay until this is closed. */
    public record PinnedFiles(List<Path> files, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    private static final long PURGE_PATIENCE_MILLIS = 5000;

    /** What a rewrite of the rows alone can do. */
    private static final Set<ColumnAlteration.Effect> REWRITING =
            Set.of(ColumnAlteration.Effect.FILL, ColumnAlteration.Effect.REQUIRE);

    private final Publisher publisher;
    private final TableStore store;
    private final TableShape shape;
    private final DeltaStatements delta;
    private final Table withIds;
    private volatile @Nullable Supplier<@Nullable Table> successor;

    private DatabaseTable(Publisher publisher, TableShape shape) {
        this.publisher = publisher;
        this.store = publisher.store;
        this.shape = shape;
        this.delta = new DeltaStatements(publisher, shape);
        this.withIds = new WithIds();
    }

    /** A new table without rows. It touches no file. */
    public static DatabaseTable create(
            TableHost host, Schema schema, List<String> partitionColumns, List<UniqueKey> keys) {
        TableShape shape = TableShape.create(schema, partitionColumns, keys);
        return new DatabaseTable(Publisher.create(host, shape), shape);
    }

    /** The table as of its last checkpoint, with the columns that it has after all changes in the log. */
    public static DatabaseTable open(
            TableHost host, Schema schema, List<String> partitionColumns, List<UniqueKey> keys, String mapping) {
        TableShape shape = TableShape.restore(schema, partitionColumns, keys, mapping);
        return new DatabaseTable(Publisher.open(host, shape), shape);
    }

    /** Null if the table is of another kind. */
    public static @Nullable DatabaseTable of(@Nullable Table table) {
        return table instanceof DatabaseTable own ? own : null;
    }

    /** Null if the part is no change to a database's table. */
    public static @Nullable Logged logged(Commit.Part<?, ?> part) {
        if (!(part.participant() instanceof TableStore changed)) {
            return null;
        }
        TableChange change = TableChange.between(
                (TableState) part.before(), (TableState) part.after().state());
        int files = 0;
        long bytes = 0;
        for (StoredPart added : change.parts()) {
            files += added instanceof StoredFile ? 1 : 0;
            bytes += added instanceof StoredFile ? added.bytes() : 0;
        }
        return new Logged(
                changed.host,
                change.isEmpty() ? List.of() : List.of(change.encode()),
                files,
                bytes,
                changed.readers::any);
    }

    // For the database

    public TableHost host() {
        return store.host;
    }

    /** The ids and stored names of the columns, which {@link #open} needs. */
    public String mapping() {
        return shape.mapping();
    }

    /** The version of its last checkpoint in the Delta log, or -1. */
    public long publishedVersion() {
        return publisher.version();
    }

    /** Refuses a Delta log that has lost its newest commits, which would otherwise pass for a table with other rows. */
    public void requireVersion(long version) {
        if (publisher.version() < version) {
            throw PublishedTable.damaged(
                    store.host.folder(), "its commit " + version + " is missing. Restore the database from a backup");
        }
    }

    /** Applies a change from the log, unless a checkpoint has published it. */
    public void replay(long position, byte[] change) {
        publisher.replay(position, change);
    }

    /** After the last {@link #replay}, deletes the files that nothing names. */
    public void recovered() {
        publisher.recovered();
    }

    /** Takes in other programs' commits, through the log. It fails with SQLSTATE 40001 if they clash with its own. */
    public void takeIn() {
        publisher.takeIn();
    }

    /** The state now. No commit may be between its record and its publishing. */
    public Checkpoint capture() {
        TableState state = store.rows.latest();
        return position -> publisher.publish(state, position);
    }

    /** After a checkpoint, removes from the disk the rows that were deleted and the columns that were dropped by then. */
    public void purge() {
        publisher.purge();
    }

    /** Gives the queries that stand in the way of a purge a few seconds to end, and says whether they did. */
    public static boolean awaitReaders(BooleanSupplier areReading) {
        try {
            for (long waited = 0; waited < PURGE_PATIENCE_MILLIS && areReading.getAsBoolean(); waited += 10) {
                Thread.sleep(10);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !areReading.getAsBoolean();
    }

    /** After a checkpoint, what a backup must copy. */
    public PinnedFiles pinFiles() {
        return new PinnedFiles(publisher.pin(), publisher::unpin);
    }

    /** Whether a query or a transaction may still read its files, though it was dropped. */
    public boolean isInUse() {
        return store.readers.any();
    }

    /** Frees the memory, and leaves the files. */
    public void close() {
        store.close();
    }

    // For statements

    @Override
    public Schema schema() {
        return shape.schema;
    }

    @Override
    public boolean enforcesNotNull() {
        return true;
    }

    @Override
    public List<String> partitionColumns() {
        return shape.partitionColumns;
    }

    @Override
    public List<UniqueKey> keys() {
        return shape.keys;
    }

    @Override
    public Resource resource() {
        return store.rows.resource();
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    @Override
    public TableSource snapshot() {
        TableState state = store.rows.latest();
        // Only estimates are made from this, so it is no matter that a transaction may have altered the table.
        return successor == null
                ? store.source(state.shape() == shape ? state : TableState.empty(shape), false)
                : heir().snapshot();
    }

    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        TableState state = seen(cancellation);
        return state != null ? store.source(state, false) : heir().snapshot(reader, cancellation);
    }

    /** Null if the table has been dropped or altered. */
    private @Nullable TableState seen(Cancellation cancellation) {
        TableState state = store.rows.read(cancellation);
        return state != null && state.shape() == shape ? state : null;
    }

    /** The table that has taken the name of this one. */
    private Table heir() {
        Supplier<@Nullable Table> next = successor;
        Table table = next == null ? null : next.get();
        if (table == null || table == this || !table.schema().equals(schema())) {
            throw new SinterException("42P01", "A table was dropped, altered or replaced as the query began");
        }
        return table;
    }

    @Override
    public Object version(Settings reader, Cancellation cancellation) {
        TableState state = seen(cancellation);
        return state != null ? state.revision() : heir().version(reader, cancellation);
    }

    @Override
    public StoredSize stored() {
        TableState state = store.rows.latest();
        return new StoredSize(state.live().size(), state.parts().heapBytes + store.residence.bytes());
    }

    /** Takes in other programs' commits, unless the statement holds locks for which that might wait. */
    @Override
    public Table refreshed(QueryContext context) {
        Transaction statement = Transaction.of(context.cancellation());
        if (statement == null || !statement.isExclusive()) {
            publisher.takeIn();
        }
        return this;
    }

    @Override
    public Table asOf(TimeTravel time, Settings reader, Cancellation cancellation) {
        return delta.asOf(time, reader, cancellation);
    }

    @Override
    public Table history(Settings reader, Cancellation cancellation) {
        return delta.history(cancellation);
    }

    @Override
    public Table detail(Settings reader, Cancellation cancellation) {
        return delta.detail(cancellation);
    }

    @Override
    public @Nullable PathReference published(Settings reader, Cancellation cancellation) {
        TableState state = seen(cancellation);
        return state == null ? null : delta.reference(state, cancellation);
    }

    @Override
    public Maintenance.Report maintain(Maintenance request, Maintenance.Statement statement) {
        return delta.maintain(request, statement.context().cancellation());
    }

    /** The rows stay if an altered table has them now, or has them still. */
    @Override
    public void discard(Supplier<@Nullable Table> next) {
        successor = next;
        if (store.rows.latest().shape() == shape) {
            store.close();
        }
    }

    /** Like a table in memory, it replaces all rows or none. */
    @Override
    public @Nullable TableWriter writer(WriteRequest request) {
        return switch (request.mode(shape.partitionColumns.size())) {
            case APPEND -> write(DatabaseWriter.Mode.APPEND);
            case REPLACE -> request.fixed().isEmpty() ? write(DatabaseWriter.Mode.OVERWRITE) : null;
            default -> null;
        };
    }

    @Override
    public TableWriter deleter() {
        return write(DatabaseWriter.Mode.DELETE);
    }

    @Override
    public Table withRowIds() {
        return withIds;
    }

    @Override
    public TableWriter changer(boolean onlyRemoves) {
        return write(onlyRemoves ? DatabaseWriter.Mode.REMOVE : DatabaseWriter.Mode.CHANGE);
    }

    private TableWriter write(DatabaseWriter.Mode mode) {
        return new DatabaseWriter(store, shape, mode);
    }

    @Override
    public ColumnAlteration.Result withColumns(ColumnAlteration alteration, QueryContext context) {
        List<Integer> sources = new ArrayList<>();
        for (Field column : alteration.schema().fields()) {
            String source = alteration.sources().apply(List.of(column.name()));
            sources.add(source == null ? -1 : shape.schema.indexOf(source));
        }
        List<UniqueKey> keys = new ArrayList<>();
        for (UniqueKey key : shape.keys) {
            if (sources.containsAll(key.ordinals())) {
                keys.add(new UniqueKey(
                        key.name(),
                        key.ordinals().stream().map(sources::indexOf).toList(),
                        key.primary()));
            }
        }
        TableShape next = Collections.disjoint(alteration.effects(), REWRITING) && keepsFields(alteration)
                ? shape.altered(alteration.schema(), alteration.partitionColumns(), keys, sources)
                : null;
        return next == null
                ? rewritten(alteration.schema(), alteration.partitionColumns(), keys)
                : reshaped(next, context);
    }

    /** A type may stay the same although a field in it is dropped and added again, or two change their names. */
    private static boolean keepsFields(ColumnAlteration alteration) {
        for (Field column : alteration.schema().fields()) {
            List<String> path = List.of(column.name());
            if (alteration.sources().apply(path) != null && !keepsFields(alteration, path, column.type())) {
                return false;
            }
        }
        return true;
    }

    private static boolean keepsFields(ColumnAlteration alteration, List<String> path, DataType type) {
        List<String> names = type instanceof StructType struct
                ? List.of(struct.fieldNames())
                : type instanceof MapType ? List.of("key", "value") : List.of("element");
        for (int i = 0; i < type.children().size(); i++) {
            List<String> inner = new ArrayList<>(path);
            inner.add(names.get(i));
            if (!names.get(i).equals(alteration.sources().apply(inner))
                    || !keepsFields(alteration, inner, type.children().get(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public ColumnAlteration.Result withKeys(Schema columns, List<UniqueKey> keys, QueryContext context) {
        return columns.equals(shape.schema) && shape.keys.containsAll(keys)
                ? reshaped(shape.withKeys(keys), context)
                : rewritten(columns, shape.partitionColumns, keys);
    }

    private ColumnAlteration.Result reshaped(TableShape next, QueryContext context) {
        store.change(
                shape,
                context.cancellation(),
                state -> Changed.of(state.reshaped(next), new TableStore.Step(List.of(), true)));
        return new ColumnAlteration.Result(new DatabaseTable(publisher, next), null);
    }

    private ColumnAlteration.Result rewritten(Schema columns, List<String> partitioning, List<UniqueKey> keys) {
        DatabaseTable next = create(store.host.sibling(), columns, partitioning, keys);
        return new ColumnAlteration.Result(next, next.write(DatabaseWriter.Mode.APPEND));
    }

    /** The table with its ids as a last column. */
    private final class WithIds implements Table {
        private final Schema schema = shape.schemaWithIds();

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public TableSource snapshot() {
            TableState state = store.rows.latest();
            return store.source(state.shape() == shape ? state : TableState.empty(shape), true);
        }

        @Override
        public TableSource snapshot(Settings reader, Cancellation cancellation) {
            TableState state = seen(cancellation);
            if (state != null) {
                return store.source(state, true);
            }
            Transaction transaction = Transaction.of(cancellation);
            throw transaction != null
                    ? transaction.lose()
                    : new SinterException("42P01", "A table was dropped, altered or replaced as the query began");
        }

        @Override
        public boolean isSelfContained() {
            return true;
        }
    }
}
