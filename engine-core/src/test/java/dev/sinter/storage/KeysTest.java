package dev.sinter.storage;

import static dev.sinter.storage.TestTables.context;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.table.UniqueKey;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Schema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static final long[] NONE = {};
    private static final List<DataType> TYPES = List.of(
            AtomicType.LONG,
            AtomicType.STRING,
            AtomicType.DOUBLE,
            new DecimalType(38, 0),
            new ArrayType(AtomicType.LONG));
    private static final List<LongFunction<Object>> VALUES = List.of(
            n -> n,
            n -> "key " + n,
            n -> n / 4.0,
            n -> BigInteger.valueOf(n).shiftLeft(n % 50 == 0 ? 70 : 0),
            n -> List.of(n / 7, n % 7));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void refusesExactlyTheChangesThatRepeatAKey(int seed) {
        Random random = new Random(seed);
        int width = 1 + seed / TYPES.size();
        LongFunction<Object> value = VALUES.get(seed % TYPES.size());
        Schema schema = TestTables.table(TYPES.get(seed % TYPES.size()), AtomicType.LONG)
                .schema();
        List<UniqueKey> keys = List.of(new UniqueKey("", List.of(0, 1).subList(0, width), false));
        TableSnapshot table = TableSnapshot.empty(schema, 0).withKeys(keys, context());
        TreeMap<Long, List<Object>> model = new TreeMap<>();
        long unused = 0;
        int refused = 0;
        for (int step = 0; step < 150; step++) {
            double share = new double[] {0, 0, 0.01, 0.01, 0.1, 0.7}[random.nextInt(6)];
            long[] deleted = model.keySet().stream()
                    .filter(id -> random.nextDouble() < share)
                    .mapToLong(id -> id)
                    .toArray();
            List<List<Object>> added = new ArrayList<>();
            LongStream.of(deleted).filter(id -> id % 3 == 0).forEach(id -> added.add(model.get(id)));
            for (int count = random.nextInt(30) == 0 ? 2500 : random.nextInt(4); count > 0; count--) {
                added.add(Arrays.asList(random.nextInt(20) == 0 ? null : value.apply(unused++), 0L));
            }
            if (random.nextInt(3) == 0) {
                Object known = value.apply(Math.max(0, unused - 1 - random.nextInt(random.nextBoolean() ? 5 : 3000)));
                added.add(Arrays.asList(known, random.nextInt(5) == 0 ? null : (Long) random.nextLong(2)));
            }
            TreeMap<Long, List<Object>> next = new TreeMap<>(model);
            LongStream.of(deleted).forEach(next::remove);
            for (int i = 0; i < added.size(); i++) {
                next.put(table.nextId() + i, added.get(i));
            }
            Set<List<Object>> seen = new HashSet<>();
            boolean unique = next.values().stream()
                    .map(row -> row.subList(0, width))
                    .allMatch(key -> key.contains(null) || seen.add(key));
            ChangeSet changes = TestTables.changes(schema, deleted, added, 1000);
            TableSnapshot before = table;
            if (unique) {
                KeyCheck.against(before.withRowIds(), keys, changes, false, context());
                table = before.apply(changes, context());
                model.clear();
                model.putAll(next);
            } else {
                refused++;
                assertThatThrownBy(() -> before.apply(changes, context())).hasMessageContaining("23505");
                assertThatThrownBy(() -> before.replay(changes, context())).hasMessageContaining("40001");
                assertThatThrownBy(() -> KeyCheck.against(before.withRowIds(), keys, changes, false, context()))
                        .hasMessageContaining("23505");
            }
        }
        assertThat(refused).isPositive();
        assertThat(TestTables.all(table).equals(List.copyOf(model.values()))).isTrue();
    }

    @Test
    void namesTheKeyAndItsValue() {
        Schema schema = TestTables.table(AtomicType.STRING, AtomicType.LONG).schema();
        List<List<Object>> twice = List.of(List.of("a", 7L), List.of("a", 7L));
        TableSnapshot table =
                TableSnapshot.empty(schema, 0).apply(TestTables.changes(schema, NONE, twice, 9), context());
        assertThatThrownBy(() -> table.withKeys(List.of(new UniqueKey("pk", List.of(1, 0), true)), context()))
                .hasMessageContainingAll("(7, a) in PRIMARY KEY (`c1`, `c0`), the constraint `pk`", "23505");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.0, Double.NaN})
    void numbersThatAreEqualAreOneKey(double number) {
        Schema schema = TestTables.table(AtomicType.DOUBLE).schema();
        TableSnapshot table = TableSnapshot.empty(schema, 0, List.of(new UniqueKey("", List.of(0), false)));
        ChangeSet both = TestTables.changes(schema, NONE, List.of(List.of(number), List.of(-number)), 1);
        assertThatThrownBy(() -> table.apply(both, context())).hasMessageContaining("23505");
    }

    @Test
    void findsKeysWhoseIdsAreFarApart() {
        Schema schema = TestTables.table(AtomicType.LONG).schema();
        ChangeBuilder builder = new ChangeBuilder(schema, ChangeBuilder.Shape.ROWS_WITH_IDS, context());
        List<List<Object>> rows = List.of(List.of(1L, 3L), List.of(2L, 1L << 33), List.of(3L, 1L << 40));
        builder.newSink().accept(0, TestTables.batch(ChangeBuilder.withIdColumn(schema), rows));
        TableSnapshot table =
                builder.buildSnapshot(1L << 41).withKeys(List.of(new UniqueKey("", List.of(0), true)), context());
        for (long key = 1; key <= 3; key++) {
            ChangeSet again = TestTables.changes(schema, NONE, List.of(List.of(key)), 1);
            assertThatThrownBy(() -> table.apply(again, context())).hasMessageContaining("23505");
            long[] holder = {(Long) rows.get((int) key - 1).get(1)};
            assertThat(table.apply(again.withDeleted(holder), context()).contains(1L << 41))
                    .isTrue();
        }
    }
}
