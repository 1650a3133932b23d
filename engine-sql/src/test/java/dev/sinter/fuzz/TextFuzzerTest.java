package dev.sinter.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class TextFuzzerTest {
    @Test
    void damagedStatementsGiveAnAnswerOrACleanError() throws IOException, InterruptedException {
        try (TextFuzzer fuzzer = new TextFuzzer(1)) {
            for (int script = 0; script < 10; script++) {
                fuzzer.runScript(2);
            }
            assertThat(fuzzer.faults()).isEmpty();
            assertThat(fuzzer.answered()).isPositive();
        }
    }
}
