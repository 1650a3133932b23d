package dev.sinter.database.table;

import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.RowBitmap;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file with at least one row.
 *
 * @param file without a deletion vector, since the table knows which ids are alive
 * @param ids those of its rows, in their order; they have gaps where rows had died before it was written
 */
record StoredFile(AddFile file, IdBitmap ids, long firstId, long endId) implements StoredPart {
    /** The tag in the Delta log that holds a file's ids. */
    private static final String IDS = "sinter.ids";

    static StoredFile of(AddFile file, IdBitmap ids) {
        IdBitmap.Ranks ranks = ids.ranks();
        return new StoredFile(tagged(file, Map.of()), ids, ranks.id(0), ranks.id(ids.size() - 1) + 1);
    }

    /** A file as {@link #toAction} described it, or null if another program did. */
    static @Nullable StoredFile published(AddFile file) {
        String ids = file.tags().get(IDS);
        return ids == null
                ? null
                : of(file, IdBitmap.read(new RecordInput(Base64.getDecoder().decode(ids))));
    }

    AddFile toAction(boolean changesData) {
        RecordOutput out = new RecordOutput(64);
        ids.write(out);
        return tagged(file, Map.of(IDS, Base64.getEncoder().encodeToString(out.toBytes())))
                .with(null, file.stats(), changesData);
    }

    private static AddFile tagged(AddFile file, Map<String, String> tags) {
        return new AddFile(
                file.path(),
                file.partitionValues(),
                file.size(),
                file.modificationTime(),
                true,
                file.stats(),
                new HashMap<>(tags),
                null,
                null,
                null,
                null);
    }

    boolean hasGaps() {
        return endId - firstId != ids.size();
    }

    /** The ids of the rows at some positions. */
    IdBitmap idsAt(RowBitmap positions) {
        IdBitmap.Builder found = new IdBitmap.Builder();
        IdBitmap.Ranks ranks = ids.ranks();
        positions.forEach(position -> found.add(hasGaps() ? ranks.id(position) : firstId + position));
        return found.build();
    }

    /** The positions of the rows that are not among some. */
    RowBitmap positionsOutside(IdBitmap live) {
        RowBitmap.Builder positions = new RowBitmap.Builder();
        if (hasGaps()) {
            IdBitmap.Probe alive = live.probe();
            long[] next = {0};
            ids.forEach(id -> {
                if (!alive.contains(id)) {
                    positions.add(next[0]);
                }
                next[0]++;
            });
        } else {
            live.forEachAbsent(firstId, endId, firstId, positions::add);
        }
        return positions.build();
    }

    @Override
    public long rows() {
        return ids.size();
    }

    @Override
    public long bytes() {
        return file.size();
    }

    @Override
    public StoredFile shifted(long distance) {
        return new StoredFile(file, ids.shifted(distance), firstId + distance, endId + distance);
    }
}
