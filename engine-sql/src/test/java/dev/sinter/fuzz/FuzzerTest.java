package dev.sinter.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ChildJvm;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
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

    @Test
    void stagesMayBeFusedAtAnyMorsel() throws Exception {
        ChildJvm.run(
                Switching.class,
                List.of(
                        "-ea",
                        "-XX:TieredStopAtLevel=1",
                        "-Dsinter.debug.batchRows=16",
                        "-Dsinter.debug.morselRows=64",
                        "-Dsinter.debug.randomFusion=true"));
    }

    static final class Switching {
        private Switching() {}

        public static void main(String[] arguments) throws SQLException {
            try (Fuzzer fuzzer = new Fuzzer(3)) {
                for (int query = 0; query < 50; query++) {
                    assertThat(fuzzer.difference(query)).isEmpty();
                }
            }
        }
    }
}
