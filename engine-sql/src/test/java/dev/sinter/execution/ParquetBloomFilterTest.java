package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's Bloom filters over the even numbers from -10000, as each type stores them. */
class ParquetBloomFilterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CAST(%s AS INT)",
                "CAST(%s AS BIGINT) * 10000000000",
                "CAST(%s AS DECIMAL(9, 2))",
                "CAST(%s AS DECIMAL(18, 2))",
                "DATE '1970-01-01' + CAST(%s AS INT)",
                "'é' || CAST(%s AS STRING)"
            })
    void findsEveryValueAndReadsNoPageForOneThatIsAbsent(String value) throws SQLException, IOException {
        Path file = folder.resolve("t.parquet");
        first(
                "duckdb",
                "COPY (SELECT " + value.formatted("i % 10000 * 2 - 10000") + " AS v FROM range(30000) t(i)) TO '" + file
                        + "' (DICTIONARY_SIZE_LIMIT 20000, BLOOM_FILTER_FALSE_POSITIVE_RATIO 0.0001)");
        String count = "SELECT count(*) FROM '" + file + "' WHERE v ";
        for (int present = -10000; present < 10000; present += 1234) {
            assertThat(first("sinter", count + "= " + value.formatted(present))).isEqualTo(3);
        }
        assertThat(first("sinter", count + "IN (" + value.formatted(3) + ", " + value.formatted(-4) + ")"))
                .isEqualTo(3);
        assertThat(first("sinter", count + "<> " + value.formatted(3))).isEqualTo(30000);

        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4, 20, (byte) 0);
        Files.write(file, bytes);

        assertThat(first("sinter", count + "= " + value.formatted(3))).isZero();
        assertThat(first("sinter", count + "IN (" + value.formatted(3) + ", " + value.formatted(-5) + ")"))
                .isZero();
        assertThatThrownBy(() -> first("sinter", count + "= " + value.formatted(4)))
                .hasMessageContaining("page header");
    }

    private static long first(String engine, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:" + engine + ":");
                Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getLong(1) : -1;
        }
    }
}
