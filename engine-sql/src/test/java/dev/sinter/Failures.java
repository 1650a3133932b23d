package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Checks how a call fails. */
final class Failures {
    private Failures() {}

    static void fails(String state, String text, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        SinterException.class,
                        e -> assertThat(e.sqlState()).as(e.getMessage()).isEqualTo(state))
                .hasMessageContaining(text);
    }
}
