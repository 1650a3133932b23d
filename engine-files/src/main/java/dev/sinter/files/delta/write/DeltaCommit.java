package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.DatabaseFolders;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.WritersTurn;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.CommitInfo;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaLog;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.DomainMetadata;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.Protocol;
import dev.sinter.files.delta.log.RemoveFile;
import dev.sinter.files.delta.log.SetTransaction;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.query.QueryContext;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One statement's changes to a snapshot, on their way into the log. If other commits have come since, it goes after them
 * unless one of them has changed the protocol or the metadata, or a file that the statement read or removes.
 */
final class DeltaCommit {
    final Map<String, String> parameters = new LinkedHashMap<>();
    final Map<String, String> metrics = new LinkedHashMap<>();

    @Nullable
    String userMetadata;

    private final Path root;
    private final @Nullable DeltaSnapshot base;
    private final String operation;
    private final QueryContext context;
    private final FileAccess access;
    private final DeltaLog log;
    private final List<LogAction> actions = new ArrayList<>();
    private final Set<Path> removed = new HashSet<>();
    private final Set<String> applications = new HashSet<>();
    private @Nullable TableMetadata metadata;
    private @Nullable Predicate<AddFile> read;
    private boolean copiesRows;
    private boolean visible;

    /** {@code base} is null for a table that is not there yet. */
    DeltaCommit(Path root, @Nullable DeltaSnapshot base, String operation, QueryContext context) {
        this.root = root;
        this.base = base;
        this.operation = operation;
        this.context = context;
        this.access = FileAccess.of(context.settings());
        this.log = new DeltaLog(root, access);
    }

    /** Refuses a write that the session may not make. */
    static void prepare(Path root, QueryContext context) {
        Transaction.refuseIfOpen(context.cancellation(), "A write to the Delta table " + root);
        FileAccess.of(context.settings()).check(root);
        DatabaseFolders.checkOutside(root);
    }

    /** The failure by which the statement runs again, if it can. */
    static SinterException conflict(Path root, String cause, QueryContext context) {
        Transaction transaction = Transaction.of(context.cancellation());
        SinterException lost = transaction == null ? null : transaction.lose();
        return new SinterException("40001", "Another write to the Delta table " + root + " " + cause, lost);
    }

    void set(TableMetadata next) {
        metadata = base != null && next.equals(base.metadata()) ? null : next;
    }

    void add(LogAction action) {
        actions.add(action);
        if (action instanceof SetTransaction transaction) {
            applications.add(transaction.appId());
        }
    }

    void remove(AddFile file, boolean changesData) {
        actions.add(file.removed(System.currentTimeMillis(), changesData));
        removed.add(LogPaths.resolve(root, file.path()));
    }

    /** Notes that the outcome depends on which rows are in some files, and on there being no more such files. */
    void dependOn(Predicate<AddFile> files) {
        read = read == null ? files : read.or(files);
    }

    /** Notes that rows which stay, changed or not, are written to new files. */
    void copyRows() {
        copiesRows = true;
    }

    void count(String metric, long value) {
        metrics.put(metric, Long.toString(value));
    }

    boolean isEmpty() {
        return metadata == null && actions.isEmpty();
    }

    /** Whether readers may have seen it, so that its files must stay. */
    boolean isVisible() {
        return visible;
    }

    /** Commits, and gives the version. */
    long run() {
        checkAllowed();
        Transaction transaction = Transaction.of(context.cancellation());
        DeltaSnapshot last = base;
        if (transaction != null) {
            transaction.lockTargets();
        }
        WritersTurn turn = WritersTurn.take(log.folder(), access, context.cancellation());
        try (turn) {
            if (transaction != null) {
                transaction.commitFiles(root);
            }
            while (!visible) {
                last = catchUp(last);
                context.cancellation().check();
                visible = LogWriter.commit(root, last == null ? 0 : last.version() + 1, actionsAfter(last), access);
            }
        } catch (SinterException e) {
            visible |= e.sqlState().equals(LogWriter.UNCERTAIN);
            throw e;
        } finally {
            if (visible && transaction != null) {
                transaction.wroteFiles();
            }
        }
        if (last != null) {
            tidy(last.version() + 1, metadata != null ? metadata : last.metadata());
        }
        return last == null ? 0 : last.version() + 1;
    }

    /** Refuses what the table's features forbid. */
    void checkAllowed() {
        if (base == null) {
            return;
        }
        Protocols.checkWritable(base.protocol(), root);
        // The next checkpoint or change of the metadata would put the stored form in the place of such a type.
        if (Protocols.hasField(
                (metadata != null ? metadata : base.metadata()).schema(),
                field -> field.metadata().get(DeltaField.USER_DEFINED) != null)) {
            throw SinterException.unsupported(
                    "writing the Delta table " + root + ", which has a user-defined type of Spark's");
        }
        if (base.metadata().isEnabled("delta.appendOnly")
                && actions.stream().anyMatch(action -> action instanceof RemoveFile file && file.dataChange())) {
            throw new SinterException(
                    "42809",
                    "The Delta table " + root + " has delta.appendOnly, so no rows can be deleted or updated in it");
        }
        DomainMetadata clustering = base.domains().get("delta.clustering");
        if (clustering != null && metadata != null && !columnsOf(metadata).containsAll(columnsOf(base.metadata()))) {
            throw SinterException.unsupported(
                    "taking columns from the Delta table " + root + ", which has the table feature `clustering`");
        }
        if (copiesRows && base.metadata().isEnabled("delta.enableRowTracking")) {
            throw SinterException.unsupported("moving rows of the Delta table " + root
                    + " to new files, since its table feature `rowTracking` has them keep their ids");
        }
    }

    private static Set<String> columnsOf(TableMetadata table) {
        Set<String> names = new HashSet<>();
        SchemaEdits.mapFields(table.schema(), (path, field) -> {
            names.add(path.size() + " " + table.physicalName(field));
            return field;
        });
        return names;
    }

    /** The newest snapshot, after checking the commits that lead there. */
    private @Nullable DeltaSnapshot catchUp(@Nullable DeltaSnapshot known) {
        DeltaSnapshot latest = log.latestOrNull(context);
        if (known == null && latest == null) {
            return null;
        } else if (known == null) {
            throw conflict(root, "created it", context);
        } else if (latest == null
                || latest.version() < known.version()
                || !latest.metadata().id().equals(known.metadata().id())) {
            throw conflict(root, "deleted it", context);
        }
        for (long version = known.version() + 1; version <= latest.version(); version++) {
            List<LogAction> winner = log.commit(version);
            String cause = winner == null ? "removed its log" : clash(winner, known.metadata());
            if (cause != null) {
                throw conflict(root, cause + ", in version " + version, context);
            }
        }
        return latest;
    }

    private @Nullable String clash(List<LogAction> winner, TableMetadata table) {
        boolean mayGoBefore = metadata == null
                && "WriteSerializable".equalsIgnoreCase(table.property("delta.isolationLevel"))
                && winner.stream()
                        .anyMatch(action -> action instanceof CommitInfo info
                                && Boolean.TRUE.equals(info.fields().get("isBlindAppend")));
        for (LogAction action : winner) {
            if (action instanceof Protocol || action instanceof TableMetadata) {
                return "changed its columns, properties or protocol";
            } else if (action instanceof SetTransaction other && applications.contains(other.appId())) {
                return "came from the same application";
            } else if (action instanceof RemoveFile file
                    && (removed.contains(LogPaths.resolve(root, file.path()))
                            || (file.dataChange() && wasRead(file)))) {
                return "changed rows that this one reads";
            } else if (action instanceof AddFile file
                    && file.dataChange()
                    && !mayGoBefore
                    && read != null
                    && read.test(file)) {
                return "added rows where this one reads";
            }
        }
        return null;
    }

    private boolean wasRead(RemoveFile file) {
        return read != null
                && (!file.extendedFileMetadata()
                        || read.test(new AddFile(file.path(), file.partitionValues(), 0, 0, true, null)));
    }

    private List<LogAction> actionsAfter(@Nullable DeltaSnapshot last) {
        long version = last == null ? 0 : last.version() + 1;
        long now = System.currentTimeMillis();
        long time = last == null ? now : Math.max(now, last.timestamp() + 1);
        List<LogAction> all = new ArrayList<>();
        TableMetadata after = last == null ? null : last.metadata();
        if (metadata != null) {
            Protocol protocol =
                    last == null ? Protocols.lowestFor(metadata) : Protocols.raised(last.protocol(), metadata);
            if (last == null || !protocol.equals(last.protocol())) {
                all.add(protocol);
            }
            after = stored(metadata, last, time);
            all.add(after);
        }
        boolean tracksRows = last != null
                && last.protocol().features().contains("rowTracking")
                && !last.metadata().isEnabled("delta.rowTrackingSuspended");
        all.addAll(last != null && tracksRows ? numbered(last, version) : actions);
        boolean timed = after != null && after.isEnabled(TableProperties.TIMES_IN_COMMITS);
        JsonObject info = JsonObject.of(
                "inCommitTimestamp",
                timed ? time : null,
                "timestamp",
                timed ? time : now,
                "operation",
                operation,
                "operationParameters",
                parameters,
                "readVersion",
                base == null ? null : base.version(),
                "isolationLevel",
                "Serializable",
                "isBlindAppend",
                read == null && removed.isEmpty(),
                "operationMetrics",
                metrics,
                "userMetadata",
                userMetadata,
                "tags",
                tracksRows ? Map.of("delta.rowTracking.preserved", String.valueOf(!copiesRows)) : null,
                "engineInfo",
                LogWriter.engine(),
                "txnId",
                UUID.randomUUID().toString());
        all.add(0, new CommitInfo(info));
        return all;
    }

    /** Readers must know from which version on the commits hold their times. */
    private static TableMetadata stored(TableMetadata next, @Nullable DeltaSnapshot last, long time) {
        Map<String, String> properties = new LinkedHashMap<>(next.configuration());
        properties.keySet().removeIf(Protocols::isRequest);
        String version = "delta.inCommitTimestampEnablementVersion";
        String timestamp = "delta.inCommitTimestampEnablementTimestamp";
        properties.remove(version);
        properties.remove(timestamp);
        if (last != null && next.isEnabled(TableProperties.TIMES_IN_COMMITS)) {
            boolean begins = !last.metadata().isEnabled(TableProperties.TIMES_IN_COMMITS);
            properties.compute(
                    version,
                    (key, none) -> begins
                            ? Long.toString(last.version() + 1)
                            : last.metadata().property(key));
            properties.compute(
                    timestamp,
                    (key, none) ->
                            begins ? Long.toString(time) : last.metadata().property(key));
        }
        return NewMetadata.with(next, next.schema(), properties);
    }

    /** The actions, with the next free row ids in each new file. */
    private List<LogAction> numbered(DeltaSnapshot last, long version) {
        DomainMetadata domain = last.domains().get("delta.rowTracking");
        long before =
                domain == null ? -1 : JsonObject.parse(domain.configuration()).number("rowIdHighWaterMark");
        long highest = before;
        List<LogAction> numbered = new ArrayList<>();
        for (LogAction action : actions) {
            if (action instanceof AddFile file && file.baseRowId() == null && file.numRecords() >= 0) {
                Map<String, @Nullable Object> fields =
                        new LinkedHashMap<>(file.fields().members());
                fields.put("baseRowId", highest + 1);
                fields.put("defaultRowCommitVersion", version);
                numbered.add(LogAction.of(file.kind(), new JsonObject(fields)));
                highest += file.numRecords();
            } else {
                numbered.add(action);
            }
        }
        if (highest > before) {
            String mark = JsonObject.of("rowIdHighWaterMark", highest).json();
            numbered.add(new DomainMetadata("delta.rowTracking", mark, false));
        }
        return numbered;
    }

    /** The commit stands whatever becomes of its checkpoint, and the next interval brings another. */
    private void tidy(long version, TableMetadata table) {
        if (!CheckpointWriter.isDue(table, version)) {
            return;
        }
        try {
            DeltaSnapshot latest = log.latest(context);
            DeltaSnapshot snapshot = latest.version() == version ? latest : log.at(version, context);
            CheckpointWriter.write(snapshot, context);
            LogCleanup.deleteExpired(snapshot);
        } catch (SinterException e) {
            System.getLogger("dev.sinter.files")
                    .log(System.Logger.Level.WARNING, "No checkpoint of " + root + ": " + e.getMessage());
        }
    }
}
