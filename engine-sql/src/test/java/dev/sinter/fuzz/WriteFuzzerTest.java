package dev.sinter.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WriteFuzzerTest {
    static List<List<String>> tableSets() {
        return WriteFuzzer.TABLE_SETS;
    }

    @ParameterizedTest
    @MethodSource("tableSets")
    void concurrentWritesActAsIfRunInTurn(List<String> tables, @TempDir Path folder) throws SQLException {
        int rounds = tables.equals(RandomWrite.IN_MEMORY) ? 80 : 15;
        try (WriteFuzzer fuzzer = new WriteFuzzer(1, tables, folder)) {
            for (int round = 0; round < rounds; round++) {
                assertThat(fuzzer.anomaly()).isEmpty();
            }
            assertThat(fuzzer.outcomes()).doesNotContainKey("40001");
            assertThat(fuzzer.outcomes().get("00000")).isGreaterThan(3 * rounds);
        }
    }
}
