package dev.sinter.files.parquet;

import static dev.sinter.files.parquet.HandmadeFile.OPTIONAL;
import static dev.sinter.files.parquet.HandmadeFile.bytes;
import static dev.sinter.files.parquet.HandmadeFile.join;
import static dev.sinter.files.parquet.HandmadeFile.leaf;
import static dev.sinter.files.parquet.HandmadeFile.levels;
import static dev.sinter.files.parquet.HandmadeFile.longs;
import static dev.sinter.files.parquet.ParquetText.passing;
import static dev.sinter.files.parquet.metadata.PhysicalType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.files.parquet.metadata.RawThrift;
import dev.sinter.table.ScanFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column of four pages: 1 2 3, 10 11 12, three NULLs, and 20 NULL 22. A page with a wrong checksum shows if it is read. */
class PageSkippingTest {
    private static final long[][] VALUES = {{1, 2, 3}, {10, 11, 12}, {}, {20, 22}};
    private static final int[][] LEVELS = {{1, 1, 1}, {1, 1, 1}, {0, 0, 0}, {1, 0, 1}};

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsOnlyPagesThatMayPass(boolean indexed) throws IOException {
        assertThat(passing(file(indexed, 0, 2, 3), range(4, 19))).containsExactly("10", "11", "12");
        assertThat(passing(file(indexed, 2, 3), range(3, 10))).containsExactly("3", "10");
        assertThat(passing(file(indexed, 0, 1, 2), range(22, 30))).containsExactly("22");
        assertThat(passing(file(indexed, 0, 1), new ScanFilter.IsNull(0)))
                .hasSize(4)
                .containsOnly("NULL");
        assertThatThrownBy(() -> passing(file(indexed, 1), range(12, 12))).hasMessageContaining("CRC");
    }

    @Test
    void readsEveryPageIfTheIndexIsDamaged() throws IOException {
        byte[] index = index(List.of(0L, 0L, 3L, 1L));
        for (int length = 1; length < index.length; length++) {
            Path file =
                    pages(false).ordered().index(Arrays.copyOf(index, length)).write(folder, 12);
            assertThat(passing(file, range(3, 20))).containsExactly("3", "10", "11", "12", "20");
        }
        Path uneven = pages(false).ordered().index(index(List.of(0L, 0L, 0L))).write(folder, 12);
        assertThat(passing(uneven, new ScanFilter.IsNull(0))).hasSize(4);
    }

    @Test
    void ignoresBoundsInAnUnknownOrder() throws IOException {
        Path file = pages(true, 0).index(index(List.of(0L, 0L, 3L, 1L))).write(folder, 12);
        assertThatThrownBy(() -> passing(file, range(10, 12))).hasMessageContaining("CRC");
    }

    /** Some writers call a page of which they know nothing a page of NULLs, and count -1 of them. */
    @Test
    void readsAPageThatIsCalledNullWithoutACount() throws IOException {
        List<byte[]> none = Collections.nCopies(4, bytes());
        RawThrift index = new RawThrift()
                .flags(1, Collections.nCopies(4, true))
                .binaries(2, none)
                .binaries(3, none);
        index.i32(4, 0).i64s(5, Collections.nCopies(4, -1L));
        Path file = pages(false).ordered().index(index.toBytes()).write(folder, 12);
        assertThat(passing(file, range(12, 20))).containsExactly("12", "20");
    }

    private static ScanFilter range(long min, long max) {
        return new ScanFilter.IntegerRange(0, min, max);
    }

    private Path file(boolean indexed, Integer... damaged) throws IOException {
        HandmadeFile file = pages(!indexed, damaged).ordered();
        return (indexed ? file.index(index(List.of(0L, 0L, 3L, 1L))) : file).write(folder, 12);
    }

    private static HandmadeFile pages(boolean withStatistics, Integer... damaged) {
        byte[][] pages = new byte[VALUES.length][];
        for (int i = 0; i < pages.length; i++) {
            byte[] body = join(levels(LEVELS[i]), longs(VALUES[i]));
            RawThrift detail = new RawThrift().i32(1, 3).i32(2, 0).i32(3, 3).i32(4, 3);
            RawThrift statistics = new RawThrift().i64(3, 3 - VALUES[i].length);
            if (withStatistics) {
                detail.struct(
                        5,
                        VALUES[i].length == 0
                                ? statistics
                                : statistics.bytes(5, max(i)).bytes(6, min(i)));
            }
            RawThrift header = new RawThrift()
                    .i32(1, 0)
                    .i32(2, body.length)
                    .i32(3, body.length)
                    .struct(5, detail);
            pages[i] = join((List.of(damaged).contains(i) ? header.i32(4, 1) : header).toBytes(), body);
        }
        return new HandmadeFile(leaf("a", OPTIONAL, INT64)).chunk(INT64, 12, pages);
    }

    private static byte[] index(List<Long> nulls) {
        return new RawThrift()
                .flags(1, List.of(false, false, true, false))
                .binaries(2, List.of(min(0), min(1), bytes(), min(3)))
                .binaries(3, List.of(max(0), max(1), bytes(), max(3)))
                .i32(4, 1)
                .i64s(5, nulls)
                .toBytes();
    }

    private static byte[] min(int page) {
        return longs(VALUES[page][0]);
    }

    private static byte[] max(int page) {
        return longs(VALUES[page][VALUES[page].length - 1]);
    }
}
