package dev.sinter.database.table;

import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.Protocol;
import dev.sinter.files.delta.log.RowBitmap;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.delta.write.DeletionVectorFile;
import dev.sinter.files.delta.write.Protocols;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The actions that turn a version of the Delta table into a state whose parts are all files. */
final class DeltaChanges {
    private final Path root;
    private final TableState state;
    private final @Nullable DeltaSnapshot before;
    private final boolean changesData;
    private final long now = System.currentTimeMillis();
    private final List<LogAction> actions = new ArrayList<>();

    /** The files of deletion vectors that were written for the actions. */
    final Set<Path> vectorFiles = new HashSet<>();

    DeltaChanges(Path root, TableState state, @Nullable DeltaSnapshot before, boolean changesData) {
        this.root = root;
        this.state = state;
        this.before = before;
        this.changesData = changesData;
    }

    /** Writes and forces the deletion vectors that they name. */
    List<LogAction> actions() {
        describeTable();
        Map<String, AddFile> published = new LinkedHashMap<>();
        if (before != null) {
            before.files().forEach(file -> published.put(file.path(), file));
        }
        List<AddFile> masked = new ArrayList<>();
        List<RowBitmap> vectors = new ArrayList<>();
        for (StoredFile file : state.liveFiles()) {
            AddFile wanted = file.toAction(changesData);
            AddFile old = published.get(wanted.path());
            long dead = file.rows()
                    - state.live().within(file.firstId(), file.endId()).size();
            // The dead rows of a file only ever grow, so their number tells whether they have changed.
            if (old != null && dead == cardinality(old)) {
                published.remove(wanted.path());
                if (!old.tags().equals(wanted.tags())) {
                    actions.add(wanted.with(
                            old.deletionVector(), withVector(old, wanted).stats(), false));
                }
            } else if (dead == 0) {
                actions.add(wanted);
            } else {
                masked.add(wanted);
                vectors.add(file.positionsOutside(state.live()));
            }
        }
        List<DeletionVector> written = DeletionVectorFile.write(root, vectors);
        for (int i = 0; i < written.size(); i++) {
            vectorFiles.add(Objects.requireNonNull(written.get(i).file(root)));
            actions.add(DeletionVectorFile.masked(masked.get(i), written.get(i)));
        }
        published.values().forEach(file -> actions.add(file.removed(now, changesData)));
        return actions;
    }

    private static AddFile withVector(AddFile old, AddFile wanted) {
        DeletionVector vector = old.deletionVector();
        return vector == null ? wanted : DeletionVectorFile.masked(wanted, vector);
    }

    private static long cardinality(AddFile file) {
        DeletionVector vector = file.deletionVector();
        return vector == null ? 0 : vector.cardinality();
    }

    private void describeTable() {
        TableMetadata own = state.shape().metadata;
        if (before == null) {
            String id = UUID.randomUUID().toString();
            actions.add(Protocols.lowestFor(own));
            actions.add(new TableMetadata(id, null, null, own.schema(), List.of(), own.configuration(), now));
        } else if (!PublishedTable.sameColumns(own, before.metadata())) {
            TableMetadata old = before.metadata();
            Map<String, String> properties = new TreeMap<>(old.configuration());
            properties.putAll(own.configuration());
            TableMetadata next = new TableMetadata(
                    old.id(), old.name(), old.description(), own.schema(), List.of(), properties, old.createdTime());
            Protocol protocol = Protocols.raised(before.protocol(), next);
            if (!protocol.equals(before.protocol())) {
                actions.add(protocol);
            }
            actions.add(next);
        }
    }
}
