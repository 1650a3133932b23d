package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Runs a test of objects in both execution modes. */
final class Modes {
    private Modes() {}

    static void inBoth(Consumer<Session> test) {
        for (String codegen : List.of("strict", "off")) {
            try (Session session = Session.builder()
                    .config("codegen", codegen)
                    .config("threads", 3)
                    .build()) {
                test.accept(session);
            }
        }
    }

    static SinterException fails(String sqlState, String text, ThrowingCallable action) {
        SinterException failure = catchThrowableOfType(SinterException.class, action);
        assertThat(failure).isNotNull().hasMessageContaining(text).hasMessageContaining("SQLSTATE " + sqlState);
        return failure;
    }
}
