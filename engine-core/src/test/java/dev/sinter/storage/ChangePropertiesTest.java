package dev.sinter.storage;

import static dev.sinter.storage.ScanPropertiesTest.ROW_NUMBER;
import static dev.sinter.storage.ScanPropertiesTest.STRING;
import static dev.sinter.storage.TestTables.context;
import static dev.sinter.storage.TestTables.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.RowOrder;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.FoldingScan;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanFolds;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.StoredStrings;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random change sets against a sorted map from ids to rows. */
class ChangePropertiesTest {
    private final Schema schema = schema();
    private final TreeMap<Long, List<Object>> model = new TreeMap<>();
    private TableSnapshot table = TableSnapshot.empty(schema, 0);
    private int numbered;

    private static Schema schema() {
        DataType[] types = Arrays.copyOf(ScanPropertiesTest.TYPES, ROW_NUMBER + 1);
        types[ROW_NUMBER] = AtomicType.LONG;
        return TestTables.table(types).schema();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 24));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void snapshotsAgreeWithTheModel(int seed) {
        Random random = new Random(seed * 104_729L);
        change(new long[0], fresh(new int[] {40, 3000, 9000, 18_000}[seed % 4], random), random);
        for (int round = 0; round < 4; round++) {
            TableSnapshot base = table;
            List<List<Object>> rowsOfBase = List.copyOf(model.values());
            for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
                changeAtRandom(random);
            }
            check(random);
            assertThat(TestTables.all(base).equals(rowsOfBase))
                    .as("an old snapshot stays")
                    .isTrue();
            ChangeSet net = table.changesSince(base, context());
            assertThat(TestTables.all(base.replay(net, context())).equals(List.copyOf(model.values())))
                    .as("the net change leads to the same rows")
                    .isTrue();
            assertThat(read(net.rows())).hasSize(model.tailMap(base.nextId()).size());
            if (net.deletedRows() > 0) {
                assertThatThrownBy(() -> table.replay(net, context())).hasMessageContaining("40001");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOrderOfAChunkLeavesOutNoRowWithAValue(int seed) {
        Random random = new Random(seed);
        List<Object> values = RandomColumns.of(AtomicType.LONG, 1500, random);
        Collections.shuffle(values, random);
        Schema one = TestTables.table(AtomicType.LONG).schema();
        Chunk stored = Chunk.of(TestTables.batch(one, TestTables.column(values.size(), values::get)).columns[0]);
        RowOrder order = ((IntegerChunk) stored).searchable().order;
        for (int row = 0; order != null && row < values.size(); row++) {
            if (values.get(row) instanceof Long value) {
                assertThat(row).isBetween(order.firstRowWith(value), order.endOfRowsWith(value) - 1);
            }
        }
        assertThat(order == null).isEqualTo(((IntegerChunk) stored).ascending);
    }

    private List<List<Object>> fresh(int count, Random random) {
        numbered += count;
        return ScanPropertiesTest.rows(numbered - count, count, random);
    }

    private void changeAtRandom(Random random) {
        long[] ids = model.keySet().stream().mapToLong(id -> id).toArray();
        double share = new double[] {0.002, 0.002, 0.03, 0.03, 0.2, 0.45, 0.8, 1}[random.nextInt(8)];
        int first = random.nextInt(ids.length + 1);
        long[] chosen = switch (random.nextInt(4)) {
            case 0 -> Arrays.copyOfRange(ids, first, Math.min(ids.length, first + 1));
            case 1 -> Arrays.copyOfRange(ids, first, Math.min(ids.length, first + (int) (share * ids.length)));
            default ->
                LongStream.of(ids).filter(id -> random.nextDouble() < share).toArray();
        };
        int added = new int[] {1, 1, 2, 70, 900, 8300}[random.nextInt(6)];
        switch (random.nextInt(5)) {
            case 0 -> change(new long[0], fresh(added, random), random);
            case 1 -> change(chosen, fresh(added, random), random);
            case 2 -> change(chosen, updated(chosen, random), random);
            default -> change(chosen, List.of(), random);
        }
    }

    /** One column gets new values, or those of another row. */
    private List<List<Object>> updated(long[] ids, Random random) {
        int ordinal = random.nextInt(ROW_NUMBER);
        List<List<Object>> others =
                random.nextBoolean() ? ScanPropertiesTest.rows(0, ids.length, random) : List.copyOf(model.values());
        List<List<Object>> rows = new ArrayList<>();
        for (long id : ids) {
            List<Object> row = new ArrayList<>(model.get(id));
            row.set(ordinal, others.get(rows.size()).get(ordinal));
            rows.add(row);
        }
        return rows;
    }

    private void change(long[] deleted, List<List<Object>> appended, Random random) {
        long next = table.nextId();
        int morselRows = new int[] {700, 8200, 100_000}[random.nextInt(3)];
        table = table.apply(TestTables.changes(schema, deleted, appended, morselRows), context());
        LongStream.of(deleted).forEach(model::remove);
        for (List<Object> row : appended) {
            model.put(next++, row);
        }
        assertThat(table.nextId()).isEqualTo(next);
        assertThat(table.rowCount()).isEqualTo(model.size());
        assertThat(table.rows().bytes())
                .isEqualTo(table.groups().stream()
                        .mapToLong(RowGroup::retainedBytes)
                        .sum());
        for (int ordinal = 0; ordinal < schema.size(); ordinal++) {
            checkStatistics(ordinal);
        }
    }

    private void checkStatistics(int ordinal) {
        ColumnStatistics statistics = table.statistics(ordinal);
        List<Object> present = model.values().stream()
                .map(row -> row.get(ordinal))
                .filter(Objects::nonNull)
                .toList();
        assertThat(statistics.nullCount()).isEqualTo(model.size() - present.size());
        assertThat(statistics.distinctCount()).isBetween(Math.min(1L, present.size()), (long) present.size());
        assertThat(statistics.unique() && new HashSet<>(present).size() < model.size())
                .isFalse();
        DataType type = schema.field(ordinal).type();
        if ((type.layout().isInteger() || type.isFloating()) && !present.isEmpty()) {
            long[] keys = present.stream().mapToLong(ScanPropertiesTest::key).toArray();
            long[] sorted = Arrays.stream(keys).sorted().toArray();
            assertThat(ScanPropertiesTest.key(statistics.min(), type)).isLessThanOrEqualTo(sorted[0]);
            assertThat(ScanPropertiesTest.key(statistics.max(), type)).isGreaterThanOrEqualTo(sorted[keys.length - 1]);
            assertThat(statistics.ascending() && !(keys.length == model.size() && Arrays.equals(keys, sorted)))
                    .isFalse();
        }
    }

    private void check(Random random) {
        List<List<Object>> rows = List.copyOf(model.values());
        assertThat(TestTables.all(table).equals(rows)).as("the rows come back").isTrue();
        assertThat(values(table.withRowIds().scan(ScanRequest.of(List.of(schema.size())), context()))
                        .equals(List.copyOf(model.keySet())))
                .as("the ids stay")
                .isTrue();
        random.longs(50, 0, table.nextId() + 2)
                .forEach(id -> assertThat(table.contains(id)).isEqualTo(model.containsKey(id)));
        for (int scan = 0; !rows.isEmpty() && scan < 15; scan++) {
            ScanPropertiesTest.checkScan(table, rows, random);
            checkLookUp(rows.get(random.nextInt(rows.size())));
        }
        checkStrings(rows.stream().map(row -> row.get(STRING)).toList());
        for (int ordinal : new int[] {0, 1, ROW_NUMBER}) {
            List<Object> column = rows.stream().map(row -> row.get(ordinal)).toList();
            checkFolds(ordinal, column);
            if (table.statistics(ordinal).ascending()) {
                checkClusters(ordinal, column);
            }
        }
    }

    private static List<Object> values(BatchSource source) {
        return read(source).stream().map(row -> row.get(0)).toList();
    }

    private void checkLookUp(List<Object> row) {
        long number = (Long) row.get(ROW_NUMBER);
        List<ScanFilter> equal = List.of(new ScanFilter.IntegerRange(ROW_NUMBER, number, number));
        BatchSource found = table.scan(TestTables.request(List.of(ScanColumn.plain(STRING)), equal), context());
        assertThat(values(found)).containsExactly(row.get(STRING));
    }

    private void checkStrings(List<Object> expected) {
        StoredStrings stored = table.storedStrings(STRING);
        Dictionary dictionary = table.dictionary(STRING);
        if (stored == null && dictionary == null) {
            return;
        }
        ScanColumn compact = stored != null ? ScanColumn.ROW_ID : new ScanColumn(STRING, dictionary);
        List<Object> actual = new ArrayList<>();
        for (Object number : values(table.scan(TestTables.request(List.of(compact), List.of()), context()))) {
            Value text = new Value();
            if (stored != null) {
                stored.fetch((Long) number, text);
            } else if (number instanceof Long code) {
                text.setBytes(dictionary.data, dictionary.offsets[code.intValue()], dictionary.length(code.intValue()));
            }
            actual.add(number == null ? null : text.string());
        }
        assertThat(actual.equals(expected)).as("the strings come back").isTrue();
    }

    /** Each fold is asked for alone, so that one that cannot be answered does not spare the others. */
    private void checkFolds(int ordinal, List<Object> column) {
        List<ScanFolds.Term> terms = List.of(
                new ScanFolds.Column(0), new ScanFolds.Constant(3), new ScanFolds.Operation(Primitive.MULTIPLY, 0, 1));
        for (int factor : new int[] {1, 3}) {
            for (Primitive fold : List.of(Primitive.ADD, Primitive.MIN, Primitive.MAX)) {
                ScanFolds request =
                        new ScanFolds(terms.subList(0, factor), List.of(new ScanFolds.Fold(fold, factor - 1)));
                LongSummaryStatistics expected = column.stream()
                        .filter(Objects::nonNull)
                        .mapToLong(value -> factor * (Long) value)
                        .summaryStatistics();
                assertThat(of(fold, folded(ordinal, factor, request))).isEqualTo(of(fold, expected));
            }
        }
    }

    private static long of(Primitive fold, LongSummaryStatistics values) {
        return fold == Primitive.ADD ? values.getSum() : fold == Primitive.MIN ? values.getMin() : values.getMax();
    }

    private LongSummaryStatistics folded(int ordinal, int factor, ScanFolds request) {
        BatchSource source = table.scan(ScanRequest.of(List.of(ordinal)), context());
        FoldingScan scan = (FoldingScan) source.newIterator();
        scan.fold(request);
        LongSummaryStatistics parts = new LongSummaryStatistics();
        long rows = 0;
        for (int morsel = 0; morsel < source.morsels(); morsel++) {
            scan.open(morsel);
            for (ColumnarBatch batch = scan.next(); batch != null; batch = scan.next()) {
                rows += batch.size;
                if (batch == request.batch) {
                    parts.accept(request.results[0]);
                    continue;
                }
                LongVector values = (LongVector) batch.columns[0];
                IntStream.range(0, batch.size)
                        .filter(row -> !values.isNull(row))
                        .forEach(row -> parts.accept(factor * values.values[row]));
            }
        }
        assertThat(rows).isEqualTo(model.size());
        return parts;
    }

    private void checkClusters(int ordinal, List<Object> column) {
        BatchSource source = table.scan(
                new ScanRequest(List.of(ScanColumn.plain(ordinal)), List.of(), List.of(), ordinal), context());
        assertThat(values(source).equals(column)).isTrue();
        Set<Long> earlier = new HashSet<>();
        BatchIterator scan = source.newIterator();
        for (int morsel = 0; morsel < source.morsels(); morsel++) {
            Set<Long> own = new HashSet<>();
            scan.open(morsel);
            for (ColumnarBatch batch = scan.next(); batch != null; batch = scan.next()) {
                Arrays.stream(((LongVector) batch.columns[0]).values, 0, batch.size)
                        .forEach(own::add);
            }
            assertThat(own.stream().allMatch(earlier::add))
                    .as("a value is in one morsel")
                    .isTrue();
        }
    }
}
