package dev.sinter.files.delta.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RowBitmapTest {
    private final Random random = new Random(7);

    private NavigableSet<Long> positions() {
        NavigableSet<Long> positions = new TreeSet<>();
        for (int block = random.nextInt(4); block > 0; block--) {
            long base = (long) random.nextInt(2) << 32 | (long) random.nextInt(3) << 16;
            int count = new int[] {1, 50, 4096, 4097, 20_000}[random.nextInt(5)];
            random.ints(0, 1 << 16).distinct().limit(count).forEach(low -> positions.add(base + low));
        }
        return positions;
    }

    private static RowBitmap bitmapOf(Set<Long> positions) {
        return RowBitmap.of(positions.stream().mapToLong(Long::longValue).toArray());
    }

    @Test
    void behavesAsASortedSetThroughUnionsAndBytes() {
        for (int round = 0; round < 30; round++) {
            NavigableSet<Long> model = positions();
            NavigableSet<Long> more = positions();
            RowBitmap rows =
                    RowBitmap.fromBytes(bitmapOf(model).or(bitmapOf(more)).toBytes());
            model.addAll(more);
            assertThat(rows.cardinality()).isEqualTo(model.size());
            for (int probe = 0; probe < 20; probe++) {
                long from = (long) random.nextInt(2) << 32 | random.nextInt(200_000);
                long to = from + random.nextInt(70_000);
                List<Long> found = new ArrayList<>();
                rows.forEach(from, to, found::add);
                assertThat(found).isEqualTo(List.copyOf(model.subSet(from, to)));
                assertThat(rows.next(from)).isEqualTo(Objects.requireNonNullElse(model.ceiling(from), -1L));
                assertThat(rows.contains(from)).isEqualTo(model.contains(from));
            }
        }
    }

    @Test
    void bytesThatAreCutShortAreRefused() {
        byte[] bytes = RowBitmap.of(3, 70_000, 1L << 33).toBytes();
        for (int length = 0; length < bytes.length; length++) {
            byte[] part = Arrays.copyOf(bytes, length);
            assertThatThrownBy(() -> RowBitmap.fromBytes(part)).isInstanceOf(IllegalArgumentException.class);
        }
    }
}
