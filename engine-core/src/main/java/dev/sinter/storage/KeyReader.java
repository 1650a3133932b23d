package dev.sinter.storage;

import dev.sinter.SinterException;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.Field;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a key from a snapshot, into vectors that it reuses. */
final class KeyReader {
    private static final int MAX_SHOWN = 200;

    private final TableSnapshot table;
    private final UniqueKey key;
    private final ZoneId zone;
    private final ChunkReader[] readers;
    private final ColumnVector[] columns;

    KeyReader(TableSnapshot table, UniqueKey key, ZoneId zone) {
        this.zone = zone;
        this.table = table;
        this.key = key;
        readers = new ChunkReader[key.ordinals().size()];
        columns = new ColumnVector[readers.length];
        for (int i = 0; i < readers.length; i++) {
            int ordinal = key.ordinals().get(i);
            readers[i] =
                    table.values(ordinal).reader(table.schema().field(ordinal).type());
            columns[i] = readers[i].vector;
        }
    }

    ColumnVector[] read(RowGroup group, int[] selection, int from, int count) {
        for (int i = 0; i < readers.length; i++) {
            readers[i].read(group.chunks()[key.ordinals().get(i)], selection, from, count);
        }
        return columns;
    }

    /** The key of the row with an id, or null if the snapshot lacks it. */
    ColumnVector @Nullable [] read(long id) {
        List<RowGroup> groups = table.groups();
        int at = RowGroup.search(groups, id);
        int row = at < groups.size() ? groups.get(at).rowOf(id) : -1;
        return row < 0 ? null : read(groups.get(at), Selections.identity(), row, 1);
    }

    /** Whether the snapshot has a row with this id, whose key is that in a row of some vectors. Neither has a NULL. */
    boolean isEqual(long id, ColumnVector[] others, int row) {
        boolean equal = read(id) != null;
        for (int i = 0; equal && i < columns.length; i++) {
            equal = columns[i].compare(0, others[i], row) == 0;
        }
        return equal;
    }

    static boolean hasNull(ColumnVector[] key, int row) {
        for (ColumnVector column : key) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** It is not negative. */
    static int hash(ColumnVector[] key, int row) {
        long hash = key[0].hash(row);
        for (int i = 1; i < key.length; i++) {
            hash = Hashing.combine(hash, key[i].hash(row));
        }
        return (int) (Hashing.of(hash) >>> 33);
    }

    /** The error for a key, in a row of some vectors, that two rows would have. */
    SinterException duplicate(ColumnVector[] values, int row) {
        StringJoiner names = new StringJoiner(", ", "(", ")");
        StringJoiner shown = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < values.length; i++) {
            Field field = table.schema().field(key.ordinals().get(i));
            String text = ValueText.of(values[i].read(row, new Value()), field.type(), zone);
            names.add("`" + field.name() + "`");
            shown.add(text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text);
        }
        return new SinterException(
                KeyCheck.DUPLICATE,
                "Duplicate key " + shown + " in " + (key.primary() ? "PRIMARY KEY " : "UNIQUE ") + names
                        + (key.name().isEmpty() ? "" : ", the constraint `" + key.name() + "`"));
    }
}
