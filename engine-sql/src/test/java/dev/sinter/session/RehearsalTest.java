package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.execution.Engine;
import org.junit.jupiter.api.Test;

class RehearsalTest {
    /** Its thread swallows failures, so nothing else would show that a query has stopped working. */
    @Test
    void everyStepRunsAndGivesRows() {
        try (Engine engine = new Engine()) {
            Rehearsal rehearsal = new Rehearsal(engine);
            for (int step = 0; step < Rehearsal.STEPS; step++) {
                assertThat(rehearsal.take(step)).as("step " + step).isPositive();
            }
        }
    }
}
