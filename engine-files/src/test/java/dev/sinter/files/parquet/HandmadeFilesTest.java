package dev.sinter.files.parquet;

import static dev.sinter.files.parquet.HandmadeFile.OPTIONAL;
import static dev.sinter.files.parquet.HandmadeFile.REPEATED;
import static dev.sinter.files.parquet.HandmadeFile.REQUIRED;
import static dev.sinter.files.parquet.HandmadeFile.bytes;
import static dev.sinter.files.parquet.HandmadeFile.group;
import static dev.sinter.files.parquet.HandmadeFile.header;
import static dev.sinter.files.parquet.HandmadeFile.ints;
import static dev.sinter.files.parquet.HandmadeFile.join;
import static dev.sinter.files.parquet.HandmadeFile.leaf;
import static dev.sinter.files.parquet.HandmadeFile.levels;
import static dev.sinter.files.parquet.HandmadeFile.longs;
import static dev.sinter.files.parquet.HandmadeFile.page;
import static dev.sinter.files.parquet.ParquetText.rows;
import static dev.sinter.files.parquet.metadata.PhysicalType.BYTE_ARRAY;
import static dev.sinter.files.parquet.metadata.PhysicalType.FIXED_LEN_BYTE_ARRAY;
import static dev.sinter.files.parquet.metadata.PhysicalType.INT32;
import static dev.sinter.files.parquet.metadata.PhysicalType.INT64;
import static dev.sinter.files.parquet.metadata.PhysicalType.INT96;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.files.parquet.metadata.RawThrift;
import dev.sinter.files.parquet.page.CompressionCodec;
import dev.sinter.files.parquet.page.PageCompressor;
import dev.sinter.types.Field;
import dev.sinter.types.YearMonthIntervalType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandmadeFilesTest {
    @TempDir
    Path folder;

    @Test
    void readsEachCodecAndConcatenatedGzipMembers() throws IOException {
        for (CompressionCodec codec : CompressionCodec.values()) {
            assertThat(rows(compressed(codec, compress(codec, ints(7, 8))))).containsExactly("7", "8");
        }
        byte[] members = join(compress(CompressionCodec.GZIP, ints(7)), compress(CompressionCodec.GZIP, ints(8)));
        assertThat(rows(compressed(CompressionCodec.GZIP, members))).containsExactly("7", "8");
    }

    @Test
    void refusesAGzipPageWhoseLaterMemberIsCutOrDamaged() throws IOException {
        byte[] first = compress(CompressionCodec.GZIP, ints(7));
        byte[] members = join(first, compress(CompressionCodec.GZIP, ints(8)));
        for (int length = first.length; length < members.length; length++) {
            fails(compressed(CompressionCodec.GZIP, Arrays.copyOf(members, length)), "22000", "a page");
        }
        members[first.length] ^= 1;
        fails(compressed(CompressionCodec.GZIP, members), "22000", "not valid GZIP");
    }

    @Test
    void readsZstandardFramesThatDeclareLargeWindows() throws IOException {
        // A window of 128 MB, and a compressed block that holds four literals and no sequences.
        byte[] head = bytes(0x28, 0xB5, 0x2F, 0xFD, 0, 0x88, 6 << 3 | 2 << 1 | 1, 0, 0, 4 << 3);
        byte[] frames = join(head, ints(7), bytes(0), head, ints(8), bytes(0));
        assertThat(rows(compressed(CompressionCodec.ZSTD, frames))).containsExactly("7", "8");
        byte[] mixed = join(compress(CompressionCodec.ZSTD, ints(7)), head, ints(8), bytes(0));
        assertThat(rows(compressed(CompressionCodec.ZSTD, mixed))).containsExactly("7", "8");
    }

    @Test
    void namesARequiredFieldThatIsMissing() throws IOException {
        RawThrift root = new RawThrift().text(4, "root").i32(5, 1);
        byte[] footer = new RawThrift()
                .i32(1, 1)
                .structs(2, List.of(root, leaf("a", REQUIRED, INT32)))
                .i64(3, 0)
                .toBytes();
        byte[] magic = bytes('P', 'A', 'R', '1');
        Path file = Files.write(folder.resolve("bare"), join(magic, footer, ints(footer.length), magic));
        fails(file, "22000", "the field row_groups of FileMetaData is missing");
    }

    @Test
    void readsAPageThatIsPaddedWithZerosButNotOneWithValuesLeftOver() throws IOException {
        assertThat(rows(flat(1, page(1, ints(7, 0, 0))))).containsExactly("7");
        fails(flat(1, page(1, levels(1), ints(7))), "22000", "more values than its header counts");
    }

    @Test
    void readsLz4WithoutFramesAndWithSeveralBlocksInOne() throws IOException {
        assertThat(rows(compressed(CompressionCodec.LZ4, compress(CompressionCodec.LZ4_RAW, ints(7, 8)))))
                .containsExactly("7", "8");
        byte[] first = compress(CompressionCodec.LZ4_RAW, ints(7));
        byte[] second = compress(CompressionCodec.LZ4_RAW, ints(8));
        byte[] frame = join(bigEndian(8), bigEndian(first.length), first, bigEndian(second.length), second);
        assertThat(rows(compressed(CompressionCodec.LZ4, frame))).containsExactly("7", "8");
    }

    @Test
    void checksChecksums() throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(ints(7));
        byte[] header = header(1, 0, 3, 4, 4).i32(4, (int) checksum.getValue()).toBytes();
        assertThat(rows(flat(1, header, ints(7)))).containsExactly("7");
        Path damaged = flat(1, header, ints(6));
        fails(damaged, "22000", damaged + ", row group 0, column `a`: a page does not match its CRC");
    }

    @Test
    void readsEmptyPagesAndMorePagesThanAShortCounts() throws IOException {
        byte[][] pages = new byte[40_000][];
        Arrays.setAll(pages, i -> i % 10 == 0 ? page(0) : page(1, ints(i)));
        assertThat(rows(flat(36_000, pages))).hasSize(36_000).endsWith("39999");
    }

    @Test
    void readsACompressedSecondVersionPageWithoutValues() throws IOException {
        RawThrift detail = new RawThrift().i32(1, 2).i32(2, 2).i32(3, 2).i32(4, 8);
        RawThrift header = new RawThrift().i32(1, 3).i32(2, 2).i32(3, 2);
        byte[] page = join(header.struct(8, detail.i32(5, 2).i32(6, 0)).toBytes(), bytes(4, 0));
        assertThat(rows(new HandmadeFile(leaf("a", OPTIONAL, INT32))
                        .chunk(INT32, CompressionCodec.SNAPPY.code, 2, page)
                        .write(folder, 2)))
                .containsExactly("NULL", "NULL");
    }

    @Test
    void readsBitPackedLevels() throws IOException {
        Path file = new HandmadeFile(leaf("a", OPTIONAL, INT32))
                .chunk(INT32, 3, header(3, 0, 4, 9, 9).toBytes(), bytes(0b1100_0000), ints(5, 6))
                .write(folder, 3);
        assertThat(rows(file)).containsExactly("5", "6", "NULL");
    }

    @Test
    void readsSharedPrefixes() throws IOException {
        byte[] prefixes = bytes(128, 1, 4, 2, 0, 4, 0, 0, 0, 0);
        byte[] suffixes = bytes(128, 1, 4, 2, 6, 3, 0, 0, 0, 0);
        byte[] body = join(prefixes, suffixes, bytes('a', 'b', 'c', 'x'));
        Path file = new HandmadeFile(leaf("a", REQUIRED, BYTE_ARRAY))
                .chunk(BYTE_ARRAY, 2, header(2, 7, 3, body.length, body.length).toBytes(), body)
                .write(folder, 2);
        assertThat(rows(file)).containsExactly("abc", "abx");
    }

    @Test
    void readsRepeatedFieldsWithoutAnnotationWhoseRowsSpanPages() throws IOException {
        Path file = new HandmadeFile(leaf("a", REPEATED, INT32))
                .chunk(
                        INT32,
                        4,
                        page(2, levels(0, 0), levels(0, 1), ints(1)),
                        page(2, levels(1, 0), levels(1, 1), ints(2, 3)))
                .write(folder, 3);
        assertThat(rows(file)).containsExactly("[]", "[1, 2]", "[3]");
    }

    @Test
    void followsTheRulesForOlderListsAndMaps() throws IOException {
        assertThat(rows(wrapped(3, "list"))).containsExactly("[1, 2]");
        assertThat(rows(wrapped(3, "bag"))).containsExactly("[1, 2]");
        assertThat(rows(wrapped(3, "array"))).containsExactly("[{'x': 1}, {'x': 2}]");
        assertThat(rows(wrapped(3, "a_tuple"))).containsExactly("[{'x': 1}, {'x': 2}]");
        assertThat(rows(wrapped(1, "key_value"))).containsExactly("[1, 2]");
    }

    @Test
    void readsOptionalKeysUnlessOneIsNull() throws IOException {
        assertThat(rows(map(page(1, levels(0), levels(2), ints(1))))).containsExactly("{1=9}");
        fails(map(page(1, levels(0), levels(1))), "22004", "NULL key");
    }

    @Test
    void refusesLevelsThatCannotBe() throws IOException {
        fails(list(1, page(2, levels(1, 0), levels(1, 1), ints(1, 2))), "22000", "first repetition level");
        fails(list(1, page(2, levels(0, 1), levels(0, 1), ints(1))), "22000", "contradict");
        fails(list(1, page(2, levels(0, 0), levels(1, 1), ints(1, 2))), "22000", "more rows");
        fails(list(2, page(2, levels(0, 1), levels(1, 1), ints(1, 2))), "22000", "fewer rows");
        fails(list(2, page(2, levels(0, 0), levels(1, 2), ints(1, 2))), "22000", "higher than the schema");
        fails(list(2, page(2, levels(0, 0), levels(1), ints(1, 2))), "22000", "fewer values or levels");
    }

    @Test
    void checksLengthsBeforeItAllocates() throws IOException {
        byte[] huge = join(header(2, 0, 3, 2_000_000_000, 1).toBytes(), bytes(0));
        fails(
                new HandmadeFile(leaf("a", REQUIRED, INT32))
                        .chunk(INT32, 1, 2, huge)
                        .write(folder, 2),
                "22000",
                "cannot");
        fails(flat(1, header(1, 0, 3, 4, 2_000_000_000).toBytes()), "22000", "a page's size");
        byte[] endless = bytes(254, 255, 255, 255, 7, 1);
        byte[] oneLongRow = page(1 << 30, ints(8), bytes(2, 0), endless, ints(6), endless);
        Path file = new HandmadeFile(group("a", REPEATED, 1), leaf("x", OPTIONAL, INT32))
                .chunk(INT32, 1 << 30, oneLongRow)
                .write(folder, 1);
        fails(file, "53200", "memory_limit");
    }

    @Test
    void refusesWhatIsNotSupportedByName() throws IOException {
        fails(Files.writeString(folder.resolve("secret"), "PARE12345678PARE"), "0A000", "encrypted");
        fails(Files.writeString(folder.resolve("cut"), "PAR1 and no more"), "22000", "truncated");
        HandmadeFile brotli = new HandmadeFile(leaf("a", REQUIRED, INT32)).chunk(INT32, 4, 1, page(1, ints(1)));
        fails(brotli.write(folder, 1), "0A000", "Brotli");
        RawThrift[] nodes = new RawThrift[300];
        Arrays.setAll(nodes, i -> group("g", OPTIONAL, 1));
        fails(new HandmadeFile(nodes).write(folder, 0), "54000", "nested more than 200");
    }

    @Test
    void readsHalfFloats() throws IOException {
        RawThrift node = leaf("a", REQUIRED, FIXED_LEN_BYTE_ARRAY).i32(2, 2).struct(10, logical(15));
        Path file = new HandmadeFile(node)
                .chunk(FIXED_LEN_BYTE_ARRAY, 5, page(5, bytes(0, 0x3C, 0, 0x80, 0, 0x7E, 0, 0xFC, 1, 0)))
                .write(folder, 5);
        assertThat(rows(file)).containsExactly("1.0", "-0.0", "NaN", "-Infinity", String.valueOf(0x1p-24));
    }

    @Test
    void ignoresLogicalTypesThatAreUnknownOrDoNotSuit() throws IOException {
        for (int member : new int[] {11, 14, 2555}) {
            HandmadeFile file = new HandmadeFile(leaf("a", REQUIRED, INT32).struct(10, logical(member)));
            assertThat(rows(file.chunk(INT32, 1, page(1, ints(3))).write(folder, 1)))
                    .containsExactly("3");
        }
    }

    @Test
    void readsAnIntervalWhoseLogicalTypeIsUnknown() throws IOException {
        RawThrift node =
                leaf("a", OPTIONAL, FIXED_LEN_BYTE_ARRAY).i32(2, 12).i32(6, 21).struct(10, logical(11));
        Path file = new HandmadeFile(node)
                .chunk(FIXED_LEN_BYTE_ARRAY, 1, page(1, levels(1), ints(1, 2, 3)))
                .write(folder, 1);
        assertThat(rows(file)).containsExactly("1 2 3000");
    }

    @Test
    void losesNanosecondsOnlyWhenAsked() throws IOException {
        Path file = new HandmadeFile(leaf("a", REQUIRED, INT96))
                .chunk(INT96, 1, page(1, longs(1_234), ints(2_440_589)))
                .write(folder, 1);
        fails(file, "22008", "truncateNanos");
        assertThat(rows(
                        file,
                        Map.of("truncateNanos", "true"),
                        ParquetText.schema(file).fields()))
                .containsExactly("1970-01-02T00:00:00.000001Z");
    }

    @Test
    void movesOldDatesFromTheCalendarOfOldSpark() throws IOException {
        HandmadeFile date =
                new HandmadeFile(leaf("a", REQUIRED, INT32).i32(6, 6)).chunk(INT32, 1, page(1, ints(-141_428)));
        Path unmarked = date.write(folder, 1);
        assertThat(rows(unmarked)).containsExactly("1582-10-14");
        List<Field> fields = ParquetText.schema(unmarked).fields();
        assertThatThrownBy(() -> rows(unmarked, Map.of("datetimeRebaseMode", "exception"), fields))
                .hasMessageContaining("CORRECTED or LEGACY");
        fails(date.property("org.apache.spark.sql.parquet.row.metadata", "{}").write(folder, 1), "22008", "LEGACY");
        assertThat(rows(date.property("org.apache.spark.version", "2.4.6").write(folder, 1)))
                .containsExactly("1582-10-04");
        Path timestamp = new HandmadeFile(leaf("a", REQUIRED, INT64).i32(6, 9))
                .chunk(INT64, 1, page(1, longs(-141_428 * 86_400_000L + 5)))
                .property("org.apache.spark.version", "3.2.0")
                .property("org.apache.spark.legacyDateTime", "")
                .write(folder, 1);
        assertThat(rows(timestamp)).containsExactly("1582-10-04T00:00:00.005Z");
    }

    @Test
    void takesIntervalsFromSparksSchema() throws IOException {
        String json = "{\"type\":\"struct\",\"fields\":[{\"name\":\"a\",\"type\":\"interval year to month\"}]}";
        Path file = new HandmadeFile(leaf("a", REQUIRED, INT32))
                .chunk(INT32, 1, page(1, ints(14)))
                .property("org.apache.spark.sql.parquet.row.metadata", json)
                .write(folder, 1);
        assertThat(ParquetText.schema(file).types()).containsExactly(YearMonthIntervalType.YEAR_TO_MONTH);
        assertThat(rows(file)).containsExactly("14");
    }

    private static void fails(Path file, String state, String words) {
        assertThatThrownBy(() -> rows(file))
                .hasMessageContaining(file.toString())
                .hasMessageContaining(words)
                .hasMessageContaining(state);
    }

    private static RawThrift logical(int member) {
        return new RawThrift().struct(member, new RawThrift());
    }

    private static byte[] bigEndian(int value) {
        return ByteBuffer.allocate(4).putInt(value).array();
    }

    private static byte[] compress(CompressionCodec codec, byte[] bytes) {
        PageCompressor compressor = new PageCompressor(codec);
        int length = compressor.compress(bytes, 0, bytes.length);
        return Arrays.copyOf(compressor.output(), length);
    }

    private Path compressed(CompressionCodec codec, byte[] body) throws IOException {
        return new HandmadeFile(leaf("a", REQUIRED, INT32))
                .chunk(
                        INT32,
                        codec.code,
                        2,
                        join(header(2, 0, 3, 8, body.length).toBytes(), body))
                .write(folder, 2);
    }

    private Path flat(int rows, byte[]... pages) throws IOException {
        return new HandmadeFile(leaf("a", REQUIRED, INT32))
                .chunk(INT32, rows, pages)
                .write(folder, rows);
    }

    private Path list(int rows, byte[] page) throws IOException {
        return new HandmadeFile(leaf("a", REPEATED, INT32))
                .chunk(INT32, 2, page)
                .write(folder, rows);
    }

    private Path wrapped(int convertedType, String inner) throws IOException {
        RawThrift outer = group("a", REQUIRED, 1).i32(6, convertedType);
        return new HandmadeFile(outer, group(inner, REPEATED, 1), leaf("x", REQUIRED, INT32))
                .chunk(INT32, 2, page(2, levels(0, 1), levels(1, 1), ints(1, 2)))
                .write(folder, 1);
    }

    private Path map(byte[] keys) throws IOException {
        RawThrift outer = group("a", REQUIRED, 1).i32(6, 2);
        return new HandmadeFile(
                        outer, group("map", REPEATED, 2), leaf("k", OPTIONAL, INT32), leaf("v", REQUIRED, INT32))
                .chunk(INT32, 1, keys)
                .chunk(INT32, 1, page(1, levels(0), levels(1), ints(9)))
                .write(folder, 1);
    }
}
