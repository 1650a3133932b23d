package dev.sinter.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What changes copy, wake and keep in memory. */
class ChangeCostTest {
    private static final int ROWS = 200_000;
    private static final long[] NONE = {};

    private final Schema schema = TestTables.table(AtomicType.LONG, AtomicType.LONG, AtomicType.STRING)
            .schema();
    private final MemoryPool pool = new MemoryPool(64 << 20, 50 << 20, 64 << 20);
    private int wakings;
    private final Workers workers = new Workers() {
        @Override
        public int threads() {
            return 2;
        }

        @Override
        public void forEach(int tasks, IntConsumer task) {
            wakings += tasks > 1 ? 1 : 0;
            Workers.SERIAL.forEach(tasks, task);
        }
    };
    private final QueryContext context = new QueryContext(
            Settings.defaults(),
            new MemoryBudget(pool, Long.MAX_VALUE, 2, new Cancellation()),
            new Cancellation(),
            workers);

    private TableSnapshot table = change(
            TableSnapshot.empty(schema, 0),
            NONE,
            LongStream.range(0, ROWS).mapToObj(id -> row(id, "name " + id / 10)).toList());

    private static List<Object> row(long key, String name) {
        return List.of(key, key * 0x9E3779B97F4A7C15L, name);
    }

    private TableSnapshot change(TableSnapshot before, long[] deleted, List<List<Object>> rows) {
        return before.apply(TestTables.changes(schema, deleted, rows, 1 << 16), context);
    }

    /** As a table does it: the old snapshot is held until the new one is. */
    private void delete(LongPredicate ids) {
        TableSnapshot before = table;
        table = change(
                before,
                LongStream.range(0, ROWS).filter(before::contains).filter(ids).toArray(),
                List.of());
        table.hold();
        before.release();
    }

    @Test
    void changesOfOneRowCopyLittleAndWakeNoWorker() {
        table = table.withKeys(List.of(new UniqueKey("", List.of(1), true)), context);
        table = change(table, NONE, List.of(row(-1, "makes room in the dictionary")));
        wakings = 0;
        for (long key = 5; key < ROWS; key += 997) {
            change(table, NONE, List.of(row(-2, "rolled back " + key)));
            TableSnapshot next = change(table, new long[] {key}, List.of(row(key, "new " + key)));
            assertThat(next.bytesBeyond(table)).isLessThan(32 << 10);
            table = next;
        }
        assertThat(wakings).isZero();
        assertThat(table.groups()).hasSizeLessThan(16);
        assertThat(table.statistics(0).unique()).isTrue();
    }

    @Test
    void lookUpsSearchRowsThatUpdatesHaveAppendedInNoOrder() {
        long[] ids = LongStream.range(0, ROWS / 2).map(i -> i * 7919 % ROWS).toArray();
        table = change(
                table, ids, LongStream.of(ids).mapToObj(id -> row(id, "moved")).toList());
        for (long key = 0; key < ROWS; key += 1009) {
            List<ScanFilter> equal = List.of(new ScanFilter.IntegerRange(0, key, key));
            SnapshotScan scan =
                    (SnapshotScan) table.scan(TestTables.request(List.of(ScanColumn.plain(0)), equal), context);
            assertThat(key < ROWS / 2 || (scan.candidates() <= 2 && scan.morsels() == 1))
                    .as("the first hundred may scan")
                    .isTrue();
            assertThat(TestTables.read(scan)).containsExactly(List.of(key));
        }
    }

    @Test
    void deletedRowsGiveTheirMemoryBack() {
        table.hold();
        long full = pool.stored();
        delete(id -> id % 2 == 0);
        assertThat(pool.stored()).isEqualTo(table.bytes()).isLessThan(full * 3 / 4);
        delete(id -> id > 2000);
        assertThat(table.dictionary(2).size()).isEqualTo(200);
        assertThat(pool.stored()).isEqualTo(table.bytes()).isLessThan(full / 50);
        delete(id -> true);
        assertThat(pool.stored()).isZero();
    }

    @Test
    void anOldSnapshotIsChargedForWhatOnlyItHas() {
        TableSnapshot reader = table;
        reader.hold();
        table.hold();
        delete(id -> id == 7);
        assertThat(pool.stored()).isBetween(reader.bytes(), reader.bytes() + (16 << 10));
        delete(id -> id < 1 << 16);
        delete(id -> id < 2 << 16);
        assertThat(pool.stored()).isEqualTo(reader.bytes());
        TableSnapshot rolledBack = change(table, new long[] {ROWS - 1}, List.of());
        rolledBack.hold();
        rolledBack.release();
        reader.release();
        assertThat(pool.stored()).isEqualTo(table.bytes());
    }

    @Test
    void rowsAreDeletedWithoutRoomAndDroppedOnceThereIsSome() {
        table.hold();
        long full = table.bytes();
        MemoryPool.Account others = pool.account(this, true);
        others.set(pool.limit() - full);
        delete(id -> id % 10 > 0);
        assertThat(table.rowCount()).isEqualTo(ROWS / 10);
        assertThat(table.bytes()).isGreaterThan(full * 9 / 10);
        others.release();
        delete(id -> id == 0);
        assertThat(table.bytes()).isLessThan(full / 2);
    }
}
