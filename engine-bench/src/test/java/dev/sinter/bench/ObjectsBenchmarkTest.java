package dev.sinter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ObjectsBenchmarkTest {
    @Test
    void everyWayGivesTheSameTotals() throws SQLException {
        ObjectsBenchmark benchmark = new ObjectsBenchmark();
        benchmark.records = 20_000;
        benchmark.load();
        try {
            assertThat(benchmark.parallelStream())
                    .hasSize(100)
                    .isEqualTo(benchmark.inPlace())
                    .isEqualTo(benchmark.cached())
                    .isEqualTo(benchmark.duckDb());
        } finally {
            benchmark.close();
        }
    }
}
