package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.ChangeBuilder;
import dev.sinter.storage.KeyCheck;
import dev.sinter.table.BatchSource;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Hashing;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the keys of a table whose key columns do not fit in memory. The new rows' keys are held, and the older rows are
 * streamed past them. If even those are too many, each of several passes takes the keys with some of the hashes.
 */
final class KeyPasses {
    /** What a key takes while it is checked, besides its values. */
    private static final int KEY_BYTES = 48;

    private KeyPasses() {}

    /** Fails with SQLSTATE 23505 if a row from an id on has the key of any other. */
    static void check(TableStore store, TableState state, long firstNew, QueryContext query) {
        TableShape shape = state.shape();
        IdBitmap old = state.live().within(0, firstNew);
        TableState before = new TableState(shape, state.parts(), old, firstNew, state.deltaVersion(), state.revision());
        long added = state.live().size() - old.size();
        long room = Math.min(query.memory().limit(), query.memory().pool().storageLimit() / 2);
        for (UniqueKey key : shape.keys) {
            int passes = (int)
                    (added * (KEY_BYTES + (long) Long.BYTES * key.ordinals().size()) / room + 1);
            while (!checkInPasses(store, state, before, key, passes, room, query)) {
                if (passes > added) {
                    throw new SinterException("53200", "Out of memory: there is no room to check the table's keys");
                }
                passes *= 4;
            }
        }
    }

    private static boolean checkInPasses(
            TableStore store,
            TableState state,
            TableState before,
            UniqueKey key,
            int passes,
            long room,
            QueryContext query) {
        List<Integer> places = new ArrayList<>();
        key.ordinals().forEach(ordinal -> places.add(places.size()));
        List<UniqueKey> keys = List.of(new UniqueKey(key.name(), places, key.primary()));
        Schema columns = state.shape().project(key.ordinals());
        TableSource older = new KeyColumns(store, before, key.ordinals());
        for (int pass = 0; pass < passes; pass++) {
            int share = pass;
            Object done = store.residence.within(room, query, context -> {
                try (ChangeBuilder builder = new ChangeBuilder(columns, ChangeBuilder.Shape.ROWS, context)) {
                    store.scan(state, before.nextId(), key.ordinals(), List.of(), context)
                            .drain(() -> share(builder.newSink(), columns, share, passes));
                    KeyCheck.against(older, keys, builder.build(), false, context);
                    return keys;
                }
            });
            if (done == null) {
                return false;
            }
        }
        return true;
    }

    private static BatchSink share(BatchSink target, Schema columns, int pass, int passes) {
        ColumnarBatch chosen = ColumnarBatch.of(columns.types(), ColumnarBatch.ROWS);
        return new BatchSink() {
            @Override
            public void accept(int morsel, ColumnarBatch batch) {
                int[] rows = new int[batch.size];
                int count = 0;
                for (int row = 0; row < batch.size; row++) {
                    long hash = 0;
                    for (ColumnVector column : batch.columns) {
                        hash = Hashing.of(hash + (column.isNull(row) ? 0 : column.hash(row)));
                    }
                    rows[count] = row;
                    count += Math.floorMod(hash, passes) == pass ? 1 : 0;
                }
                chosen.clear();
                chosen.appendRows(batch, rows, 0, count);
                if (count > 0) {
                    target.accept(morsel, chosen);
                }
            }

            @Override
            public void finish() {
                target.finish();
            }
        };
    }

    /** A key's columns and the ids. */
    private record KeyColumns(TableStore store, TableState state, List<Integer> ordinals) implements TableSource {
        @Override
        public Schema schema() {
            List<Field> fields = new ArrayList<>(state.shape().project(ordinals).fields());
            fields.add(new Field("id", AtomicType.LONG, false));
            return new Schema(fields);
        }

        @Override
        public String describe() {
            return "the keys of " + store.host.folder();
        }

        @Override
        public long rowCount() {
            return state.live().size();
        }

        @Override
        public Pushdown pushdown(ScanFilter kernel) {
            return Pushdown.INEXACT;
        }

        @Override
        public BatchSource scan(ScanRequest request, QueryContext context) {
            List<Integer> read = new ArrayList<>(request.ordinals());
            read.replaceAll(this::inTable);
            List<ScanFilter> kernels = new ArrayList<>(request.kernels());
            kernels.replaceAll(kernel -> kernel.renumbered(this::inTable));
            return store.scan(state, 0, read, kernels, context);
        }

        private int inTable(int place) {
            return place < ordinals.size()
                    ? ordinals.get(place)
                    : state.shape().schema.size();
        }
    }
}
