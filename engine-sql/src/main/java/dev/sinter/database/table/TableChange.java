package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What one commit does to a table, and the bytes by which the log holds it.
 *
 * <pre>
 * change = 1 firstId nextId deltaVersion:signed removed:ids added:ids count part*
 * part   = 0 firstId length block         see RowBlock
 *        | 1 length json ids              the add action of a Parquet file, which was forced before
 * </pre>
 *
 * @param removed ids from before {@code firstId}
 * @param added the ids in {@code parts} that are alive
 * @param deltaVersion the version of another program's commit that this takes in, or -1
 */
record TableChange(
        long firstId, long nextId, long deltaVersion, IdBitmap removed, IdBitmap added, List<StoredPart> parts) {
    private static final int FORMAT = 1;
    private static final int BLOCK = 0;
    private static final int FILE = 1;

    /** Removes rows and appends parts, each of whose ids start at 0 and have no gaps. */
    static TableChange of(long firstId, IdBitmap removed, List<StoredPart> appended) {
        List<StoredPart> parts = new ArrayList<>(appended.size());
        long nextId = firstId;
        for (StoredPart part : appended) {
            parts.add(part.shifted(nextId));
            nextId += part.rows();
        }
        return new TableChange(firstId, nextId, -1, removed, IdBitmap.range(firstId, nextId), parts);
    }

    /** The net change from a state to one that was built on it. */
    static TableChange between(TableState before, TableState after) {
        return new TableChange(
                before.nextId(),
                after.nextId(),
                after.deltaVersion() > before.deltaVersion() ? after.deltaVersion() : -1,
                before.live().minus(after.live()),
                after.live().within(before.nextId(), after.nextId()),
                after.parts().since(before.nextId()));
    }

    boolean isEmpty() {
        return firstId == nextId && removed.isEmpty() && deltaVersion < 0;
    }

    /** This change with its new rows numbered from another id on. */
    TableChange startingAt(long id) {
        long distance = id - firstId;
        List<StoredPart> moved = new ArrayList<>(parts);
        moved.replaceAll(part -> part.shifted(distance));
        return new TableChange(id, nextId + distance, deltaVersion, removed, added.shifted(distance), moved);
    }

    byte[] encode() {
        long blockBytes = 0;
        for (StoredPart part : parts) {
            blockBytes += part instanceof RowBlock ? part.bytes() + 16 : 0;
        }
        RecordOutput out = new RecordOutput(Math.toIntExact(blockBytes + 64));
        out.flag(FORMAT);
        out.number(firstId);
        out.number(nextId);
        out.signed(deltaVersion);
        removed.write(out);
        added.write(out);
        out.number(parts.size());
        for (StoredPart part : parts) {
            if (part instanceof RowBlock block) {
                out.flag(BLOCK);
                out.number(block.firstId());
                out.bytes(block.encoded());
            } else if (part instanceof StoredFile file) {
                out.flag(FILE);
                out.bytes(file.file().fields().json().getBytes(StandardCharsets.UTF_8));
                file.ids().write(out);
            }
        }
        return out.toBytes();
    }

    static TableChange decode(byte[] bytes) {
        RecordInput in = new RecordInput(bytes);
        int format = in.flag();
        if (format != FORMAT) {
            throw SinterException.unsupported("reading a change in format " + format + ", which a newer Sinter wrote");
        }
        long firstId = in.number();
        long nextId = in.number();
        long deltaVersion = in.signed();
        IdBitmap removed = IdBitmap.read(in);
        IdBitmap added = IdBitmap.read(in);
        List<StoredPart> parts = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            if (in.flag() == BLOCK) {
                parts.add(RowBlock.of(in.number(), in.bytes()));
            } else {
                JsonObject fields = JsonObject.parse(new String(in.bytes(), StandardCharsets.UTF_8));
                parts.add(StoredFile.of((AddFile) LogAction.of("add", fields), IdBitmap.read(in)));
            }
        }
        return new TableChange(firstId, nextId, deltaVersion, removed, added, parts);
    }
}
