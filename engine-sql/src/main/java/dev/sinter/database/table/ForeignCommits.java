package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.query.QueryContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Works out what other programs' commits to the Delta table mean for the table's rows. */
final class ForeignCommits {
    /** Those that ask nothing of a writer by themselves, or that the database's commits honour. */
    private static final Set<String> HARMLESS_FEATURES = Set.of(
            "appendOnly",
            "invariants",
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "typeWidening",
            "variantType",
            "variantShredding",
            "domainMetadata",
            "v2Checkpoint",
            "vacuumProtocolCheck");

    private final DeltaSnapshot known;
    private final DeltaSnapshot latest;

    /** @param known the newest version that the table accounts for */
    ForeignCommits(DeltaSnapshot known, DeltaSnapshot latest) {
        this.known = known;
        this.latest = latest;
    }

    /** The change that takes the commits in. It fails with SQLSTATE 40001 if a change since the checkpoint is in the way. */
    TableChange changeOf(TableState state, QueryContext context) {
        checkRules();
        Map<String, StoredFile> parts = new HashMap<>();
        for (StoredPart part : state.parts().since(0)) {
            if (part instanceof StoredFile file) {
                parts.put(file.file().path(), file);
            }
        }
        Map<String, AddFile> arrived = new LinkedHashMap<>();
        latest.files().forEach(file -> arrived.put(file.path(), file));
        IdBitmap removed = IdBitmap.EMPTY;
        for (AddFile before : known.files()) {
            AddFile after = arrived.get(before.path());
            if (after != null && after.key().equals(before.key())) {
                arrived.remove(before.path());
                continue;
            }
            StoredFile file = Objects.requireNonNull(parts.get(before.path()));
            IdBitmap wereDead = PublishedTable.deadIds(file, before, known.root());
            IdBitmap areDead = after == null ? file.ids() : PublishedTable.deadIds(file, after, known.root());
            if (areDead.containsAll(wereDead)) {
                arrived.remove(before.path());
                removed = removed.plus(areDead.minus(wereDead));
            } else {
                // Rows have come back, and an id is never given twice, so the file counts as a new one.
                removed = removed.plus(file.ids().minus(wereDead));
            }
        }
        if (!state.live().containsAll(removed)) {
            throw clash("rewritten or deleted rows that were changed here too");
        }
        return appending(state, removed, arrived.values(), context);
    }

    private TableChange appending(TableState state, IdBitmap removed, Collection<AddFile> files, QueryContext context) {
        List<StoredPart> parts = new ArrayList<>();
        IdBitmap added = IdBitmap.EMPTY;
        long nextId = state.nextId();
        for (AddFile action : files) {
            if (!DeadFiles.isWithin(known.root(), LogPaths.resolve(known.root(), action.path()))) {
                throw clash("added the file " + action.path() + ", which lies outside the table");
            }
            long rows = count(action, context);
            if (rows > 0) {
                AddFile counted = action.numRecords() == rows
                        ? action
                        : action.with(null, JsonObject.of("numRecords", rows).json(), true);
                StoredFile file = StoredFile.of(counted, IdBitmap.range(nextId, nextId + rows));
                parts.add(file);
                added = added.plus(file.ids().minus(PublishedTable.deadIds(file, action, known.root())));
                nextId += rows;
            }
        }
        return new TableChange(state.nextId(), nextId, latest.version(), removed, added, parts);
    }

    /** Proofs rest on the number of rows, so it comes from the file and not from the log. */
    private long count(AddFile action, QueryContext context) {
        context.cancellation().check();
        return Footer.read(DataFile.of(LogPaths.resolve(known.root(), action.path())))
                .rows();
    }

    private void checkRules() {
        TableMetadata metadata = latest.metadata();
        if (!metadata.id().equals(known.metadata().id()) || !PublishedTable.sameColumns(metadata, known.metadata())) {
            throw clash("changed its columns");
        } else if (metadata.isEnabled("delta.appendOnly")) {
            throw clash("made it append-only");
        }
        for (String feature : latest.protocol().features()) {
            if (!HARMLESS_FEATURES.contains(feature)) {
                throw clash("given it the table feature `" + feature + "`");
            }
        }
    }

    SinterException clash(String what) {
        return new SinterException(
                "40001",
                "Another program has committed to the table in " + known.root() + " and " + what
                        + ". Nothing is lost: its commit stays, and the database keeps its own changes in its log."
                        + " To keep the database's rows, have that program RESTORE the table to version "
                        + known.version() + ", or copy them to a new table and drop this one");
    }
}
