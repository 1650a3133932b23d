package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Functions;
import dev.sinter.Session;
import java.nio.file.Path;
import java.time.LocalTime;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark must give what the local engine gives for times of day. */
class TimesOnSparkTest {
    private static final String TIMES = """
            SELECT CAST(t AS time(0)) AS a, CAST(t AS time(6)) AS b, t AS c, string(t) AS s
            FROM VALUES (TIME '22:59:59.999999999'), (TIME '00:00'), (NULL) AS v(t)""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*, array(a, c), a + INTERVAL 1 HOUR, c - a, hour(a), extract(SECOND FROM c), time_trunc('minute', c), hash(c)",
                "CAST(c AS int), CAST(c AS decimal(9, 2)), CAST(CAST(c AS timestamp) AS time(9)), time_to_seconds(c), time(c)",
                "to_char(c, 'h a'), make_timestamp_ntz(DATE '2024-02-29', c), to_json(struct(c)), a = b, time_to_micros(s)",
                "to_time(s), try_to_time(s, 'HH:mm:ss.SSSSSSSSS'), time_from_seconds(1.001D), time_from_seconds(0.1234569)",
                "median(c), max(c), percentile_approx(b, 1)"
            })
    void expressions(String items) {
        assertThat(BothEngines.rows(session -> session.sql("SELECT " + items + " FROM (" + TIMES + ") ORDER BY 1")))
                .isNotEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void eachEngineReadsTheOthersFiles(String format, @TempDir Path folder) {
        try (BothEngines both = new BothEngines()) {
            for (Session writer : new Session[] {both.local, both.spark}) {
                Session reader = writer == both.local ? both.spark : both.local;
                String path =
                        folder.resolve(writer == both.local ? "local" : "spark").toString();
                writer.sql(TIMES).write().format(format).save(path);
                assertThat(BothEngines.rows(reader.read()
                                .format(format)
                                .schema(reader.sql(TIMES).schema())
                                .load(path)
                                .filter(Functions.col("c").gt(LocalTime.NOON))))
                        .containsExactly("[22:59:59,22:59:59.999999,22:59:59.999999999,22:59:59.999999999]");
            }
        }
    }
}
