package dev.sinter.spark.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files whose footers mislead Spark's reader, so that by itself it drops rows that pass a filter. */
class ParquetPushdownTest {
    private static final String NUMBERS = "SELECT id AS c, id + 1000 AS other FROM range(0, 100, 1, 1)";

    private final BothEngines both = new BothEngines();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        both.close();
    }

    /** Has Spark write a query's rows, and changes the footer and the first row group's chunks. */
    private Path write(String query, BiConsumer<FileMetaData, List<ColumnChunk>> change) throws IOException {
        LocalSpark.spark()
                .sql(query)
                .coalesce(1)
                .write()
                .option("parquet.bloom.filter.enabled", true)
                .parquet(folder + "/written");
        byte[] bytes;
        try (var parts = Files.newDirectoryStream(folder.resolve("written"), "part-*")) {
            bytes = Files.readAllBytes(parts.iterator().next());
        }
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        change.accept(footer, footer.row_groups.get(0).columns);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(Arrays.copyOf(littleEndian(out.size() - start), Integer.BYTES));
        out.write(bytes, bytes.length - 4, 4);
        return Files.write(Files.createDirectory(folder.resolve("t")).resolve("f.parquet"), out.toByteArray());
    }

    private static byte[] littleEndian(long value) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }

    private static Statistics bounds(byte[] min, byte[] max) {
        return new Statistics().setMin_value(min).setMax_value(max).setNull_count(0);
    }

    /** Spark alone must miss the row, and Sinter find it in a file, at a URI and in a table of Spark's. */
    private void assertFindsOneRow(Path file, String condition) {
        var alone = LocalSpark.spark().read().parquet(file.toString());
        assertThat(alone.where(condition).count()).isZero();
        alone.createOrReplaceTempView("misleading");
        try {
            for (String source : List.of("'" + file + "'", "'faulty://" + file + "'", "misleading")) {
                assertThat(BothEngines.rows(both.spark, "SELECT c FROM " + source + " WHERE " + condition))
                        .as(source)
                        .hasSize(1);
            }
        } finally {
            LocalSpark.spark().catalog().dropTempView("misleading");
        }
    }

    @Test
    void aFaultyPageIndex() throws IOException {
        assertFindsOneRow(
                write(
                        NUMBERS,
                        (footer, chunks) -> chunks.get(0)
                                .setColumn_index_offset(chunks.get(1).column_index_offset)
                                .setColumn_index_length(chunks.get(1).column_index_length)),
                "c = 7");
    }

    @Test
    void aFaultyBloomFilter() throws IOException {
        assertFindsOneRow(
                write(
                        NUMBERS,
                        (footer, chunks) -> chunks.get(0)
                                .meta_data
                                .setBloom_filter_offset(chunks.get(1).meta_data.bloom_filter_offset)),
                "c = 7");
    }

    @Test
    void boundsInTheWrongOrder() throws IOException {
        assertFindsOneRow(
                write(
                        NUMBERS,
                        (footer, chunks) ->
                                chunks.get(0).meta_data.setStatistics(bounds(littleEndian(99), littleEndian(0)))),
                "c = 7");
    }

    @Test
    void aCountOfNullsThatTheBoundsBelie() throws IOException {
        assertFindsOneRow(
                write(
                        "SELECT nullif(id, 500) AS c FROM range(100)",
                        (footer, chunks) -> chunks.get(0).meta_data.statistics.setNull_count(100)),
                "c = 7");
    }

    @Test
    void stringBoundsThatWereCutShort() throws IOException {
        byte[] cut = "ab".getBytes(StandardCharsets.UTF_8);
        assertFindsOneRow(
                write("SELECT * FROM VALUES ('abc'), ('abd') v(c)", (footer, chunks) -> {
                    footer.setCreated_by("another writer");
                    chunks.get(0).meta_data.setStatistics(bounds(cut, cut));
                }),
                "c = 'abd'");
    }

    @Test
    void stringBoundsInTheOrderOfSignedBytes() throws IOException {
        assertFindsOneRow(
                write("SELECT * FROM VALUES ('a'), ('é') v(c)", (footer, chunks) -> {
                    footer.unsetColumn_orders();
                    chunks.get(0).meta_data.setStatistics(bounds("é".getBytes(StandardCharsets.UTF_8), new byte[] {'a'
                    }));
                }),
                "c = 'a'");
    }

    /** Its comparison took each byte for signed, so that 128 came before 1. */
    @Test
    void decimalBoundsOfAnOldParquetCpp() throws IOException {
        byte[] two = {0, 0, 0, 0, 0, 0, 0, 0, 2};
        byte[] three = {0, 0, 0, 0, 0, 0, 0, 0, 3};
        assertFindsOneRow(
                write("SELECT CAST(n AS DECIMAL(20, 0)) AS c FROM VALUES (2), (3), (128) v(n)", (footer, chunks) -> {
                    footer.setCreated_by("parquet-cpp version 1.5.1-SNAPSHOT");
                    chunks.get(0).meta_data.setStatistics(bounds(two, three));
                }),
                "c = 128");
    }

    @Test
    void boundsThatLeaveNaNOut() throws IOException {
        byte[] one = littleEndian(Double.doubleToLongBits(1));
        assertFindsOneRow(
                write(
                        "SELECT * FROM VALUES (1D), (double('NaN')) v(c)",
                        (footer, chunks) -> chunks.get(0).meta_data.setStatistics(bounds(one, one))),
                "c > 5");
    }

    @Test
    void soundBoundsStillSpareARowGroup() throws IOException {
        Path file = write("SELECT id AS c, string(id) AS s FROM range(100)", (footer, chunks) -> {});
        byte[] bytes = Files.readAllBytes(file);
        bytes[100] ^= 1;
        Files.write(file, bytes);
        String query = "SELECT * FROM '" + file + "' WHERE ";
        assertThat(both.plan(query + "c > 100")).contains("FileScan parquet");
        assertThat(BothEngines.rows(both.spark, query + "c > 100")).isEmpty();
        assertThat(BothEngines.rows(both.spark, query + "s > 'a'")).isEmpty();
        BothEngines.failure(both.spark, query + "c > 50");
    }
}
