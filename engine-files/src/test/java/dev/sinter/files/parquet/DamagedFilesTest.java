package dev.sinter.files.parquet;

import static dev.sinter.files.parquet.HandmadeFile.ints;
import static dev.sinter.files.parquet.HandmadeFile.join;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.parquet.metadata.ChunkMetadata;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.ThriftField;
import dev.sinter.files.parquet.metadata.ThriftReader;
import dev.sinter.files.parquet.metadata.ThriftStruct;
import dev.sinter.types.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages each byte of a footer and of the page headers in turn. The rows must stay the same, or the read must fail. */
class DamagedFilesTest {
    private static final String ROWS = """
            SELECT i * 1000003 AS id, CASE WHEN i % 4 > 0 THEN 'name' || i END AS name, 'k' || i % 2 AS kind,
                   i % 3 = 0 AS flag, (i / 4)::DECIMAL(9, 2) AS price, [i, NULL, i + 1] AS list, {'x': i / 2} AS point
            FROM range(2060) t(i) WHERE i % 100 < 1 OR i > 2050""";

    /** Without its annotation, this decimal is an integer in a sound footer. No reader can tell that from damage. */
    private static final int PRICE = 4;

    @TempDir
    Path folder;

    private final List<String> silent = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"COMPRESSION snappy", "COMPRESSION uncompressed, PARQUET_VERSION v2"})
    void damageIsAnErrorOrChangesNoRow(String options) throws IOException, SQLException {
        Path original = folder.resolve("whole.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (" + ROWS + ") TO '" + original + "' (" + options + ")");
        }
        byte[] whole = Files.readAllBytes(original);
        List<Field> fields = ParquetText.schema(original).fields();
        List<String> expected = ParquetText.rows(original);
        int end = whole.length - 8;
        int start = end - ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        List<Integer> places = headerBytes(original, whole);
        for (int at = start; at < whole.length; at++) {
            places.add(at);
        }
        Path file = folder.resolve("damaged.parquet");
        for (int at : places) {
            for (int mask : new int[] {1, 2, 4, 8, 16, 32, 64, 128, whole[at]}) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) mask;
                check(overwrite(file, flipped), fields, expected, "byte " + at + " ^ " + mask);
            }
        }
        Files.delete(file);
        byte[] tail = join(ints(end - start - 1), Arrays.copyOfRange(whole, end + 4, whole.length));
        for (int at = start; at < end; at++) {
            byte[] cut = join(Arrays.copyOf(whole, at), Arrays.copyOfRange(whole, at + 1, end), tail);
            check(overwrite(file, cut), fields, expected, "without byte " + at);
        }
        assertThat(silent).isEmpty();
    }

    /** Truncating a file makes some file systems flush it. */
    private static Path overwrite(Path file, byte[] bytes) throws IOException {
        return Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private void check(Path file, List<Field> fields, List<String> expected, String damage) {
        try {
            if (Footer.read(DataFile.of(file)).rows() != expected.size()) {
                silent.add(damage + " changes the count");
            } else if (ParquetText.schema(file)
                            .field(PRICE)
                            .type()
                            .equals(fields.get(PRICE).type())
                    && !ParquetText.rows(file, Map.of(), fields).equals(expected)) {
                silent.add(damage + " changes the rows");
            }
        } catch (SinterException e) {
            assertThat(e.getMessage()).as(damage).contains("damaged.parquet");
        }
    }

    private static List<Integer> headerBytes(Path file, byte[] bytes) {
        List<Integer> places = new ArrayList<>();
        for (RowGroupMetadata group : Footer.read(DataFile.of(file)).rowGroups()) {
            for (ChunkMetadata chunk : group.chunks()) {
                for (int at = (int) chunk.start(); at < chunk.start() + chunk.compressedBytes(); ) {
                    ThriftReader reader = new ThriftReader(bytes, at, bytes.length);
                    ThriftStruct header = reader.read(ThriftField.Struct.PAGE);
                    while (at < reader.position()) {
                        places.add(at++);
                    }
                    at += header.size(ThriftField.PAGE_COMPRESSED_PAGE_SIZE, "the size");
                }
            }
        }
        return places;
    }
}
