package dev.sinter.storage.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each loop against its plain definition, with spans on both sides of each width's limits. */
class PackedIntegersTest {
    private static final int[] ROWS = {1, 3, 63, 64, 65, 1030, 4099};

    static LongStream spans() {
        return LongStream.of(7, 8, 15, 16, 21, 31, 32, 62)
                .flatMap(bits -> LongStream.of((1L << bits) - 1, 1L << bits))
                .flatMap(span -> span == 127 ? LongStream.of(0, 1, span) : LongStream.of(span));
    }

    /** Values from the base to the span above it, many of them at either end. */
    private static long[] values(int rows, long base, long span, Random random) {
        long[] values = new long[rows];
        Arrays.setAll(values, row -> base + new long[] {0, span, random.nextLong(span + 1)}[random.nextInt(3)]);
        return values;
    }

    private static long[] bases(long span) {
        return new long[] {0, -span / 2, Long.MIN_VALUE, Long.MAX_VALUE - span};
    }

    @ParameterizedTest
    @MethodSource("spans")
    void testsRanges(long span) {
        Random random = new Random(span);
        for (long base : bases(span)) {
            for (int rows : ROWS) {
                long[] values = values(rows, base, span, random);
                PackedIntegers packed = PackedIntegers.of(values, rows, base, base + span);
                long one = values[random.nextInt(rows)];
                long[] ends = random.nextBoolean() ? new long[] {one, one} : values(2, base, span, random);
                long low = Math.min(ends[0], ends[1]);
                long high = Math.max(ends[0], ends[1]);
                IntPredicate inside = row -> values[row] >= low && values[row] <= high;
                checkRefine(rows, random, inside, (list, count) -> packed.refineRange(list, count, low, high));
                if (packed.rangeCycles() < Double.POSITIVE_INFINITY) {
                    checkMask(rows, random, inside, (from, n, mask) -> packed.maskRange(from, n, mask, low, high, 0));
                    checkMask(
                            rows,
                            random,
                            inside.negate(),
                            (from, n, mask) -> packed.maskRange(from, n, mask, low, high, -1));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 63, 64, 255, 256, 65_535, 65_536, 300_000})
    void looksBitsUp(long span) {
        Random random = new Random(span);
        for (int rows : ROWS) {
            long origin = random.nextLong() >> 1;
            long base = origin + random.nextInt(130);
            long[] values = values(rows, base, span, random);
            PackedIntegers packed = PackedIntegers.of(values, rows, base, base + span);
            long[] bits = random.longs((base + span - origin) / 64 + 1).toArray();
            BitSet set = BitSet.valueOf(bits);
            IntPredicate member = row -> set.get((int) (values[row] - origin));
            checkRefine(rows, random, member, (list, count) -> packed.refineBits(list, count, bits, origin));
            checkMask(rows, random, member, (from, words, mask) -> packed.maskBits(from, words, mask, bits, origin));
        }
    }

    @ParameterizedTest
    @MethodSource("spans")
    void sums(long span) {
        Random random = new Random(span);
        for (long base : bases(span)) {
            for (int rows : ROWS) {
                long[] values = values(rows, base, span, random);
                assertThat(PackedIntegers.of(values, rows, base, base + span).sum(rows))
                        .isEqualTo(LongStream.of(values).sum());
            }
            long[] greatest = new long[Selections.MAX_ROWS];
            Arrays.fill(greatest, base + span);
            assertThat(PackedIntegers.of(greatest, greatest.length, base, base + span)
                            .sum(greatest.length))
                    .isEqualTo((base + span) * greatest.length);
        }
    }

    @ParameterizedTest
    @MethodSource("spans")
    void decodesAndGathers(long span) {
        Random random = new Random(span);
        for (int rows : ROWS) {
            long base = -(span + 1) / 2;
            long[] values = values(rows, base, span, random);
            PackedIntegers packed = PackedIntegers.of(values, rows, base, base + span);
            int[] some =
                    IntStream.range(0, rows).filter(row -> random.nextBoolean()).toArray();
            long[] picked = IntStream.of(some).mapToLong(row -> values[row]).toArray();
            int from = random.nextInt(rows) & -64;
            long[] adjacent = Arrays.copyOfRange(values, from, rows);
            long[] longs = new long[PackedIntegers.padded(rows)];
            packed.decode(from, adjacent.length, longs);
            assertThat(Arrays.copyOf(longs, adjacent.length)).isEqualTo(adjacent);
            packed.gather(some, 0, some.length, longs);
            assertThat(Arrays.copyOf(longs, some.length)).isEqualTo(picked);
            if (span >>> Integer.SIZE == 0) {
                int[] ints = new int[longs.length];
                packed.decode(from, adjacent.length, ints);
                assertThat(IntStream.of(ints)
                                .limit(adjacent.length)
                                .asLongStream()
                                .toArray())
                        .isEqualTo(adjacent);
                packed.gather(some, 0, some.length, ints);
                assertThat(IntStream.of(ints).limit(some.length).asLongStream().toArray())
                        .isEqualTo(picked);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {256, 9000, 0x6FFF - 200})
    void comparesColumns(long span) {
        Random random = new Random(span);
        for (int rows : ROWS) {
            long other = new long[] {-200, -1, 0, 1, 200}[random.nextInt(5)];
            long[] left = values(rows, 0, span, random);
            long[] right = values(rows, other, span, random);
            PackedIntegers lower = PackedIntegers.of(left, rows, 0, span);
            PackedIntegers upper = PackedIntegers.of(right, rows, other, other + span);
            assertThat(lower.canMaskBelow(upper)).isTrue();
            checkMask(
                    rows,
                    random,
                    row -> left[row] < right[row],
                    (from, n, mask) -> lower.maskBelow(from, n, mask, upper, 1));
            checkMask(
                    rows,
                    random,
                    row -> left[row] <= right[row],
                    (from, n, mask) -> lower.maskBelow(from, n, mask, upper, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1024, 1087, 5000, Selections.MAX_ROWS})
    void findsTheRowsOfAscendingValues(int rows) {
        Random random = new Random(rows);
        for (int meanRun : new int[] {1, 2, 4, 200}) {
            long[] values = new long[rows];
            values[0] = random.nextLong() >> 1;
            for (int row = 1; row < rows; row++) {
                values[row] = values[row - 1] + (random.nextInt(meanRun) == 0 ? 1 + random.nextInt(5) : 0);
            }
            long origin = values[0] - new int[] {0, 1, 63, 64, 100}[random.nextInt(5)];
            long[] bits = random.longs((values[rows - 1] - origin) / 64 + 1).toArray();
            BitSet set = BitSet.valueOf(bits);
            BitSet expected = new BitSet();
            IntStream.range(0, rows)
                    .filter(row -> set.get((int) (values[row] - origin)))
                    .forEach(expected::set);
            RunIndex runs = IntegerChunk.of(values, rows, null).runs;
            long[] found = new long[runs.words()];
            long[] mask = random.longs(Selections.words(rows) + 1).toArray();
            assertThat(runs.intersect(bits, origin, found))
                    .isEqualTo(expected.stream()
                            .mapToLong(row -> values[row])
                            .distinct()
                            .count());
            runs.rowsOf(found, mask);
            assertThat(BitSet.valueOf(mask)).isEqualTo(expected);
        }
    }

    private interface Masking {
        void apply(int from, int words, long[] mask);
    }

    private interface Refining {
        int apply(int[] selection, int count);
    }

    /** Also checks the two ways to list a mask. */
    private static void checkMask(int rows, Random random, IntPredicate passes, Masking kernel) {
        int from = random.nextInt(rows) & -64;
        int words = Selections.words(rows - from);
        long[] mask = new long[words];
        Selections.fill(mask, rows - from);
        Arrays.setAll(mask, word -> mask[word] & (random.nextBoolean() ? -1 : random.nextLong()));
        int[] expected = BitSet.valueOf(mask).stream()
                .map(bit -> from + bit)
                .filter(passes)
                .toArray();
        kernel.apply(from, words, mask);
        assertThat(Selections.count(mask, words)).isEqualTo(expected.length);
        int[] listed = new int[64 * words];
        Selections.list(mask, words, from, listed);
        assertThat(Arrays.copyOf(listed, expected.length)).isEqualTo(expected);
        Arrays.fill(listed, -1);
        Selections.listRuns(mask, words, from, listed);
        assertThat(Arrays.copyOf(listed, expected.length)).isEqualTo(expected);
    }

    private static void checkRefine(int rows, Random random, IntPredicate passes, Refining kernel) {
        int[] some =
                IntStream.range(0, rows).filter(row -> random.nextInt(4) > 0).toArray();
        int[] selection = Arrays.copyOf(some, 8192);
        int kept = kernel.apply(selection, some.length);
        assertThat(Arrays.copyOf(selection, kept))
                .isEqualTo(IntStream.of(some).filter(passes).toArray());
    }
}
