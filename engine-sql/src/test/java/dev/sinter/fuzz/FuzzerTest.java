package dev.sinter.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzerTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void allModesAndDuckDbAgree(long seed) throws SQLException {
        try (Fuzzer fuzzer = new Fuzzer(seed)) {
            for (int query = 0; query < 60; query++) {
                assertThat(fuzzer.difference(query)).isEmpty();
            }
            assertThat(fuzzer.confirmed()).isGreaterThan(10);
        }
    }
}
