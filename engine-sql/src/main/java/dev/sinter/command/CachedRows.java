package dev.sinter.command;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.PathWatches;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.SessionBound;
import dev.sinter.catalog.SessionVariable;
import dev.sinter.catalog.View;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.storage.TableSnapshot;
import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.transaction.FileInput;
import dev.sinter.transaction.ReadView;
import dev.sinter.transaction.Transaction;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, kept in memory. They are loaded again when a table in memory that they came from has changed, so
 * even a DataFrame made long ago never reads stale rows. The same follows a write to their files by this session or
 * one that shares its tables. Other changes to files are not watched, since caching is how users pin them, unless the
 * rows are written back over those files.
 */
public final class CachedRows implements Table, SessionBound {
    private final LogicalPlan query;
    private final Environment session;
    private final Schema schema;
    private final Lock loading = new ReentrantLock();
    private List<Object> loadedFrom = List.of();
    private final AtomicReference<@Nullable MemoryTable> stored = new AtomicReference<>();
    private volatile @Nullable TableSnapshot rows;
    private PathWatches.@Nullable Watch files;
    private List<FileInput> inputs = List.of();

    /** The lower-case names of the variables whose values are in the query, or in that of a cache that it reads. */
    private final Set<String> variables = new HashSet<>();

    private boolean readsTemporaries;

    /** For a view, whose analysis read these variables, and perhaps temporary views or functions. */
    CachedRows(LogicalPlan analyzed, Set<String> variables, boolean readsTemporaries, Environment session) {
        this(analyzed, session);
        this.readsTemporaries = readsTemporaries;
        this.variables.addAll(variables);
        for (Table input : tablesOf(analyzed)) {
            if (input instanceof CachedRows cached) {
                this.variables.addAll(cached.variables);
            }
        }
    }

    public CachedRows(LogicalPlan analyzed, Environment session) {
        this.query = analyzed;
        this.session = session;
        this.schema = CreateTable.schemaOf(analyzed);
    }

    /** Brings the caches that a plan reads up to date, where the query's cancellation can stop the work. */
    public static void refreshAll(LogicalPlan analyzed, Settings reader, Cancellation cancellation) {
        for (Table table : tablesOf(analyzed, cancellation)) {
            if (table instanceof CachedRows cached) {
                cached.checkAccess(reader);
                cached.refresh(cancellation);
            }
        }
    }

    /** Uncaches every view that reads a name, directly or through other views, since its meaning has changed. */
    static void forgetReadersOf(EntryName name, Catalog catalog) {
        Transaction.nowAndAtCommit(() -> uncacheReadersOf(name, catalog));
    }

    private static void uncacheReadersOf(EntryName name, Catalog catalog) {
        for (Catalog sharer : catalog.sharers()) {
            for (CatalogEntry entry : sharer.entries()) {
                if (entry.cache() != null && mayRead(entry, name, sharer)) {
                    sharer.replace(entry, entry.withCache(null));
                }
            }
        }
    }

    /** Uncaches every view that reads a variable, since its value has changed. */
    static void forgetReadersOf(SessionVariable variable, Catalog catalog) {
        for (CatalogEntry entry : catalog.entries()) {
            if (entry.cache() instanceof CachedRows cached && cached.variables.contains(Names.key(variable.name()))) {
                catalog.replace(entry, entry.withCache(null));
            }
        }
    }

    /** Whether a view may read a temporary view or function of one session. */
    static boolean readsTemporaries(CatalogEntry view, Catalog catalog) {
        List<CatalogEntry> temporaries = catalog.entriesIn("");
        catalog.routines().in("").forEach(routine -> temporaries.add(routine.asView()));
        return temporaries.stream().anyMatch(temporary -> mayRead(view, temporary.id(), catalog));
    }

    @Override
    public boolean serves(Catalog reader) {
        return (variables.isEmpty() && !readsTemporaries) || reader.equals(session.catalog());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return refresh(new Cancellation());
    }

    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        return refresh(cancellation);
    }

    /** A cache gives no session the rows of files that it may not read itself. */
    @Override
    public void checkAccess(Settings reader) {
        if (reader.restrictions().folders() == null) {
            return;
        }
        for (Table input : tablesOf(query)) {
            input.checkAccess(reader);
        }
    }

    /** The rows for the tables as this query sees them. A transaction's own changes are thus never served to another. */
    TableSnapshot refresh(Cancellation cancellation) {
        cancellation.acquire(loading);
        try {
            return ReadView.during(cancellation, () -> reload(cancellation));
        } finally {
            loading.unlock();
        }
    }

    private TableSnapshot reload(Cancellation cancellation) {
        List<Table> tables = tablesOf(query, cancellation);
        List<Object> current = versionsOf(tables, cancellation);
        TableSnapshot loaded = rows;
        if (loaded == null || wereFilesWritten() || !TreeNode.same(current, loadedFrom)) {
            List<Path> roots = new ArrayList<>();
            tables.forEach(table -> roots.addAll(table.roots()));
            PathWatches.Watch watch =
                    session.catalog().watches().watch(roots, !tables.stream().allMatch(Table::isReadableHere));
            List<FileInput> listed = new ArrayList<>();
            for (Table input : tables) {
                Optional.ofNullable(input.asInput(session.settings(), cancellation))
                        .ifPresent(listed::add);
            }
            discard(() -> null);
            MemoryTable table = new MemoryTable(schema);
            session.write(new TableWrite("a cache", table.appender(), query), cancellation);
            loaded = table.snapshot();
            loaded.noteSortedResult(Sort.shows(query));
            rows = loaded;
            stored.set(table);
            // A statement that writes reads the latest rows, which may have changed since they were noted.
            boolean settled = Transaction.of(cancellation) == null
                    || TreeNode.same(current, versionsOf(tablesOf(query, cancellation), cancellation));
            loadedFrom = settled ? current : List.of();
            files = watch;
            inputs = listed;
        }
        Transaction writer = Transaction.of(cancellation);
        if (writer != null) {
            inputs.forEach(writer::readFiles);
        }
        return loaded;
    }

    private List<Object> versionsOf(List<Table> tables, Cancellation cancellation) {
        List<Object> versions = new ArrayList<>();
        for (Table input : tables) {
            versions.add(input.version(session.settings(), cancellation));
        }
        return versions;
    }

    private boolean wereFilesWritten() {
        return files == null || files.wasWritten() || inputs.stream().anyMatch(FileInput::isOutdated);
    }

    @Override
    public StoredSize stored() {
        TableSnapshot loaded = rows;
        return loaded == null ? new StoredSize(0, 0) : loaded.size();
    }

    @Override
    public Object version(Settings reader, Cancellation cancellation) {
        return refresh(cancellation).identity();
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    /** A plan that still reads this cache loads it again. */
    @Override
    public void discard(Supplier<@Nullable Table> successor) {
        rows = null;
        MemoryTable table = stored.getAndSet(null);
        if (table != null) {
            table.truncate();
        }
    }

    /** Whether a plan reads any cache. */
    public static boolean areReadBy(LogicalPlan analyzed) {
        return tablesOf(analyzed).stream().anyMatch(table -> table instanceof CachedRows);
    }

    /** Whether a plan's rows come from a table, directly or through caches. */
    static boolean reads(LogicalPlan analyzed, Table table) {
        for (Table input : tablesOf(analyzed)) {
            if (input.equals(table) || (input instanceof CachedRows cached && reads(cached.query, table))) {
                return true;
            }
        }
        return false;
    }

    /** The tables that a plan reads, also through the code of {@link DerivedRows}. */
    public static List<Table> tablesOf(LogicalPlan analyzed) {
        return tablesOf(analyzed, null);
    }

    /** With a {@code reader}, names mean what they do to that query, which may be another session's. */
    private static List<Table> tablesOf(LogicalPlan analyzed, @Nullable Cancellation reader) {
        List<Table> tables = new ArrayList<>();
        Map<TableRelation.Reference, Table> found = new HashMap<>();
        for (LogicalPlan node : nodesOf(analyzed, new ArrayList<>())) {
            if (node instanceof TableRelation relation) {
                Table table = reader == null ? relation.current(found) : relation.current(found, reader);
                tables.add(table);
                DerivedRows.inputsOf(table).forEach(input -> tables.addAll(tablesOf(input, reader)));
            }
        }
        return tables;
    }

    /** It may count a name that a CTE or a temporary view hides, and an external table goes by its last part. */
    private static boolean mayRead(CatalogEntry reader, EntryName read, Catalog catalog) {
        Set<EntryName> names = new HashSet<>();
        Deque<CatalogEntry> pending = new ArrayDeque<>(List.of(reader));
        while (!pending.isEmpty()) {
            View view = pending.pop().view();
            for (EntryName name : view == null ? List.<EntryName>of() : namesIn(view, catalog)) {
                if (name.equals(read) || (catalog.external() != null && name.equals(name.sibling(read.name())))) {
                    return true;
                }
                if (names.add(name)) {
                    Optional.ofNullable(catalog.find(name)).ifPresent(pending::push);
                }
            }
            for (EntryName function : view == null ? List.<EntryName>of() : FunctionNames.calledIn(view, catalog)) {
                if (Routine.amongViews(function).equals(read)) {
                    return true;
                }
                Routine routine = catalog.routines().find(function);
                if (routine != null && names.add(Routine.amongViews(function))) {
                    pending.push(routine.asView());
                    pending.push(defaultsOf(routine));
                }
            }
        }
        return false;
    }

    /** A function's defaults as a view, since a call reads what they read. */
    private static CatalogEntry defaultsOf(Routine routine) {
        List<Expression> defaults = new ArrayList<>();
        for (Routine.Slot parameter : routine.signature().parameters()) {
            Optional.ofNullable(parameter.defaultValue()).ifPresent(given -> defaults.add(given.value()));
        }
        return CatalogEntry.ofView(
                routine.id(), routine.body().withQuery(new Select(defaults, LocalRelation.oneRow())));
    }

    /** All that the names of tables in a definition may mean. */
    static List<EntryName> namesIn(View view, Catalog catalog) {
        List<EntryName> names = new ArrayList<>();
        for (LogicalPlan node : nodesOf(view.query(), new ArrayList<>())) {
            if (node instanceof UnresolvedRelation relation) {
                Optional.ofNullable(catalog.locate(relation.name(), view.currentSchema()))
                        .ifPresent(names::add);
                if (relation.name().size() == 1) {
                    names.add(EntryName.temporary(relation.name().get(0)));
                }
            }
        }
        return names;
    }

    /** Adds every operator of a plan and of its subqueries. */
    public static List<LogicalPlan> nodesOf(LogicalPlan plan, List<LogicalPlan> found) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> nodesOf(plan, found));
        }
        found.add(plan);
        for (SubqueryExpression subquery : plan.subqueries()) {
            nodesOf(subquery.plan(), found);
        }
        for (LogicalPlan child : plan.children()) {
            nodesOf(child, found);
        }
        return found;
    }
}
