package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.TableSnapshot;
import dev.sinter.table.TableSource;
import dev.sinter.table.UniqueKey;
import java.util.ArrayList;
import java.util.List;

/**
 * Some columns of a table's live rows as a table in memory, with the same ids.
 *
 * @param ordinals the table's columns that it holds, in rising order
 * @param revision the number of the revision whose rows these are
 */
record ResidentImage(
        TableShape shape, List<Integer> ordinals, TableSnapshot rows, IdBitmap live, long nextId, long revision) {
    static ResidentImage of(TableState state, List<Integer> ordinals, TableSnapshot rows) {
        if (rows.rowCount() != state.live().size()) {
            throw new SinterException(
                    "XX001",
                    "A table's files hold " + rows.rowCount() + " of its "
                            + state.live().size() + " rows");
        }
        return new ResidentImage(state.shape(), ordinals, rows, state.live(), state.nextId(), state.revision().number);
    }

    boolean covers(List<Integer> wanted) {
        return isWhole() || ordinals.containsAll(wanted);
    }

    boolean isWhole() {
        return ordinals.size() == shape.schema.size();
    }

    /** Whether these are the rows of a state, given that they are its own or those of one before it. */
    boolean isOf(TableState state) {
        return revision == state.revision().number;
    }

    /** This image refusing rows that repeat a key, which its columns must cover. It fails if it has such rows. */
    ResidentImage keyed(QueryContext context) {

        List<UniqueKey> keys = new ArrayList<>();
        for (UniqueKey key : shape.keys) {
            keys.add(new UniqueKey(
                    key.name(), key.ordinals().stream().map(ordinals::indexOf).toList(), key.primary()));
        }
        return new ResidentImage(shape, ordinals, rows.withKeys(keys, context), live, nextId, revision);
    }

    /** The image as a source of the table's columns, of which only those that it covers can be read. */
    TableSource source(boolean withIds) {
        TableSource all = withIds ? rows.withRowIds() : rows;
        return isWhole() ? all : new ResidentColumns(withIds ? shape.schemaWithIds() : shape.schema, ordinals, all);
    }
}
