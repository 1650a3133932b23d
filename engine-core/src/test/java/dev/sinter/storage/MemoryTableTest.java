package dev.sinter.storage;

import static dev.sinter.storage.TestTables.all;
import static dev.sinter.storage.TestTables.append;
import static dev.sinter.storage.TestTables.column;
import static dev.sinter.storage.TestTables.context;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.TableWriter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.dictionary.Dictionary;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryTableTest {
    private final MemoryTable strings = TestTables.table(AtomicType.STRING);
    private final MemoryTable longs = TestTables.table(AtomicType.LONG);

    @Test
    void codesAColumnThatRepeatsOnlyOverManyRowGroups() {
        List<List<Object>> rows = column(200_000, row -> "value " + row % 40_000);
        append(strings, rows, 30_000);
        assertThat(strings.snapshot().dictionary(0).size()).isEqualTo(40_000);
        assertThat(all(strings.snapshot()).equals(rows)).isTrue();
    }

    @Test
    void codesAColumnThatRepeatsOnlyAfterCodingHasStopped() {
        List<List<Object>> rows = column(120_000, row -> row % 9 == 0 ? null : "value " + row % 30_000);
        append(strings, rows, 20_000);
        assertThat(strings.snapshot().dictionary(0).size()).isEqualTo(30_000);
        assertThat(all(strings.snapshot()).equals(rows)).isTrue();
    }

    @Test
    void workersThatRaceGiveEachStringOneCode() {
        List<List<Object>> rows = column(160_000, row -> "v".repeat(row % 40_000 / 1000) + row % 40_000 / 4);
        TableWriter writer = TestTables.begin(strings, context());
        CompletableFuture.allOf(IntStream.range(0, 4)
                        .mapToObj(morsel -> {
                            ColumnarBatch batch = TestTables.batch(
                                    strings.schema(), rows.subList(40_000 * morsel, 40_000 * (morsel + 1)));
                            return (Runnable) () -> writer.newSink().accept(morsel, batch);
                        })
                        .toList()
                        .stream()
                        .map(CompletableFuture::runAsync)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        writer.commit();
        Dictionary dictionary = strings.snapshot().dictionary(0);
        assertThat(dictionary.size()).isEqualTo(10_000);
        for (int code = 0; code < dictionary.size(); code++) {
            assertThat(dictionary.find(dictionary.data, dictionary.offsets[code], dictionary.length(code)))
                    .isEqualTo(code);
        }
        assertThat(all(strings.snapshot()).equals(rows)).isTrue();
    }

    @Test
    void findsOneDuplicateAmongManyRowGroups() {
        append(longs, column(100_000, row -> row % 99_999 * 0x9E3779B97F4A7C15L), 30_000);
        assertThat(longs.snapshot().statistics(0).unique()).isFalse();
    }

    @Test
    void leavesAUniqueColumnPlain() {
        append(strings, column(30_000, row -> "value " + row), 5000);
        assertThat(strings.snapshot().dictionary(0)).isNull();
        assertThat(strings.snapshot().column(0).dictionary().size()).isZero();
        assertThat(strings.snapshot().statistics(0).unique()).isTrue();
    }

    @Test
    void mixesCodedAndPlainChunksOnceAColumnStopsRepeating() {
        List<List<Object>> rows = column(40_000, row -> "value " + (row < 10_000 ? row % 7 : row));
        append(strings, rows.subList(0, 10_000), 10_000);
        append(strings, rows.subList(10_000, 40_000), 10_000);
        TableSnapshot snapshot = strings.snapshot();
        assertThat(snapshot.dictionary(0)).isNull();
        assertThat(snapshot.groups().get(0).chunks()[0]).isInstanceOf(IntegerChunk.class);
        assertThat(all(snapshot).equals(rows)).isTrue();
        BytesPredicate endsIn3 = (bytes, offset, length) -> bytes[offset + length - 1] == '3';
        List<ScanFilter> filters = List.of(new ScanFilter.Text(0, endsIn3, false));
        assertThat(TestTables.read(snapshot.scan(TestTables.request(List.of(), filters), context())))
                .hasSize(1429 + 3000);
    }

    @Test
    void keepsOldCodesAndOldSnapshotsWhenTheDictionaryGrows() {
        append(strings, column(3, List.of("pear", "", "pear")::get), 10);
        TableSnapshot before = strings.snapshot();
        append(strings, column(3, List.of("élan", "apple", "pear")::get), 10);
        TableSnapshot after = strings.snapshot();
        assertThat(before.rowCount()).isEqualTo(3);
        assertThat(before.dictionary(0).find("apple".getBytes(StandardCharsets.UTF_8), 0, 5))
                .isEqualTo(-1);
        assertThat(TestTables.read(after.scan(
                        TestTables.request(List.of(new ScanColumn(0, after.dictionary(0))), List.of()), context())))
                .isEqualTo(column(6, List.of(0L, 1L, 0L, 2L, 3L, 0L)::get));
        assertThat(after.dictionary(0).ranks()).containsExactly(2, 0, 3, 1);
    }

    @Test
    void ranksEntriesByTheirBytes() {
        Random random = new Random(5);
        List<String> pieces = List.of("\0", "a", "a shared prefix", "é");
        IntFunction<Object> text = row -> random.ints(random.nextInt(7), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        append(strings, column(10_000, text), 3000);
        checkRanks(strings.snapshot().dictionary(0));
        // The ranks of a dictionary that has grown a little start from the earlier ones.
        for (int added : new int[] {1, 2, 40, 900}) {
            append(strings, column(added, row -> text.apply(row) + "z" + text.apply(row)), 3000);
            checkRanks(strings.snapshot().dictionary(0));
        }
    }

    private static void checkRanks(Dictionary dictionary) {
        String[] sorted = new String[dictionary.size()];
        for (int code = 0; code < sorted.length; code++) {
            sorted[dictionary.ranks()[code]] = new String(
                    dictionary.data, dictionary.offsets[code], dictionary.length(code), StandardCharsets.UTF_8);
        }
        assertThat(sorted).hasSizeGreaterThan(1000).isSorted();
    }

    @Test
    void codesVeryLongStringsThatDifferOnlyInLength() {
        List<List<Object>> rows = column(8, row -> "x".repeat(65_534 + row % 4));
        append(strings, rows, 3);
        assertThat(strings.snapshot().dictionary(0).size()).isEqualTo(4);
        assertThat(all(strings.snapshot()).equals(rows)).isTrue();
    }

    @Test
    void hasNoDictionaryWithoutAString() {
        assertThat(strings.snapshot().dictionary(0)).isNull();
        append(strings, column(5, row -> null), 2);
        assertThat(strings.snapshot().dictionary(0)).isNull();
        assertThat(all(strings.snapshot())).isEqualTo(column(5, row -> null));
    }

    @Test
    void knowsWhetherAnUnorderedColumnIsUnique() {
        append(longs, column(5000, row -> row * 0x9E3779B97F4A7C15L), 5000);
        assertThat(longs.snapshot().statistics(0).unique()).isTrue();
        append(longs, column(1, row -> 0L), 1);
        assertThat(longs.snapshot().statistics(0).unique()).isFalse();
    }

    @Test
    void joinsSmallMorselsAndSingleInserts() {
        append(longs, column(20_000, row -> (long) row), 100);
        assertThat(longs.snapshot().groups()).hasSize(1);
        for (long row = 20_000; row < 20_500; row++) {
            append(longs, List.of(List.of(row)), 1);
        }
        assertThat(longs.snapshot().groups()).hasSizeLessThan(6);
        assertThat(all(longs.snapshot()).equals(column(20_500, row -> (long) row)))
                .isTrue();
    }

    @Test
    void losesNothingToConcurrentAppends() {
        CompletableFuture.allOf(IntStream.range(0, 4)
                        .mapToObj(writer -> CompletableFuture.runAsync(() -> {
                            for (int i = 0; i < 50; i++) {
                                append(strings, List.of(List.of(writer + ":" + i)), 1);
                            }
                        }))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        assertThat(all(strings.snapshot())).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void refusesNullAndPublishesNothing() {
        MemoryTable table = new MemoryTable(new Schema(List.of(new Field("id", AtomicType.LONG, false))));
        TableWriter writer = TestTables.begin(table, context());
        BatchSink sink = writer.newSink();
        sink.accept(0, TestTables.batch(table.schema(), column(3, row -> 1L)));
        assertThatThrownBy(() -> sink.accept(1, TestTables.batch(table.schema(), column(1, row -> null))))
                .hasMessageContainingAll("`id`", "23502");
        assertThatThrownBy(writer::commit).isInstanceOf(SinterException.class);
        assertThat(table.snapshot().rowCount()).isZero();
    }

    @Test
    void holdsMemoryFromTheBudgetUntilItCommits() {
        MemoryBudget budget = new MemoryBudget(100_000);
        QueryContext context = new QueryContext(Settings.defaults(), budget, new Cancellation(), Workers.SERIAL);
        TableWriter writer = TestTables.begin(longs, context);
        writer.newSink().accept(0, TestTables.batch(longs.schema(), column(1000, row -> (long) row)));
        assertThat(budget.used()).isPositive();
        writer.commit();
        assertThat(budget.used()).isZero();
        BatchSink sink = TestTables.begin(longs, context).newSink();
        assertThatThrownBy(() -> sink.accept(0, TestTables.batch(longs.schema(), column(50_000, row -> (long) row))))
                .hasMessageContaining("53200");
        assertThat(longs.snapshot().rowCount()).isEqualTo(1000);
    }
}
