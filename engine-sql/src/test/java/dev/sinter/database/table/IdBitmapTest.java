package dev.sinter.database.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IdBitmapTest {
    private static final int SPAN = 3 * IdChunk.SIZE;

    @Test
    void agreesWithABitSet() {
        Random random = new Random(20);
        for (int round = 0; round < 60; round++) {
            BitSet one = random(random);
            BitSet other = random(random);
            BitSet union = (BitSet) one.clone();
            union.or(other);
            check(of(one).plus(of(other)), union, 0);
            BitSet rest = (BitSet) one.clone();
            rest.andNot(other);
            check(of(one).minus(of(other)), rest, 0);
            int from = edge(random);
            int to = Math.max(from, edge(random));
            check(of(one).within(from, to), one.get(from, to), from);
            BitSet all = new BitSet();
            all.set(from, to);
            check(IdBitmap.range(from, to), all, 0);
            all.andNot(one);
            IdBitmap.Builder absent = new IdBitmap.Builder();
            of(one).forEachAbsent(from, to, -7, absent::add);
            check(absent.build(), all, 7);
            long distance = (1L << 40) + edge(random);
            check(of(one).shifted(distance), one, distance);
        }
    }

    @Test
    void aRangeTakesAFewBytesForEachChunk() {
        RecordOutput out = new RecordOutput(16);
        IdBitmap.range(5, 1_000_000).write(out);
        assertThat(out.size()).isLessThan(100);
    }

    private static void check(IdBitmap set, BitSet expected, long offset) {
        long[] ids = expected.stream().mapToLong(bit -> bit + offset).toArray();
        assertThat(Arrays.equals(set.toArray(), ids)).isTrue();
        RecordOutput out = new RecordOutput(16);
        set.write(out);
        assertThat(Arrays.equals(IdBitmap.read(new RecordInput(out.toBytes())).toArray(), ids))
                .isTrue();
        IdBitmap.Ranks ranks = set.ranks();
        for (int rank = ids.length - 1; rank >= 0; rank -= 9973) {
            assertThat(ranks.id(rank)).isEqualTo(ids[rank]);
        }
        IdBitmap.Probe probe = set.probe();
        for (int bit = 0; bit < SPAN; bit += 1021) {
            assertThat(probe.contains(bit + offset)).isEqualTo(expected.get(bit));
        }
    }

    private static int edge(Random random) {
        return random.nextBoolean() ? random.nextInt(SPAN) : random.nextInt(3) * IdChunk.SIZE + 63 * random.nextInt(2);
    }

    private static BitSet random(Random random) {
        BitSet bits = new BitSet();
        for (int run = random.nextInt(3); run > 0; run--) {
            int from = edge(random);
            bits.set(from, Math.max(from, edge(random)));
        }
        for (int flip = (int) Math.pow(10, random.nextInt(6)) - 1; flip > 0; flip--) {
            bits.flip(random.nextInt(SPAN));
        }
        return bits;
    }

    private static IdBitmap of(BitSet bits) {
        IdBitmap.Builder builder = new IdBitmap.Builder();
        bits.stream().forEach(builder::add);
        return builder.build();
    }
}
