package dev.sinter.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.List;
import java.util.Objects;

/** Runs queries in both execution modes. */
final class Modes {
    private Modes() {}

    static Session session() {
        return Session.builder().config("threads", 3).build();
    }

    /** The rows as text, on which the modes must agree. */
    static String rows(Session session, String query) {
        session.sql("SET codegen = off");
        String interpreted = session.sql(query).collectAsList().toString();
        session.sql("SET codegen = strict");
        assertThat(session.sql(query).collectAsList()).as(query).hasToString(interpreted);
        return interpreted;
    }

    /** The failure, which must have this SQLSTATE and text in both modes. */
    static SinterException failure(Session session, String query, String state, String text) {
        SinterException failure = null;
        for (String mode : List.of("off", "strict")) {
            session.sql("SET codegen = " + mode);
            failure = org.assertj.core.api.Assertions.catchThrowableOfType(
                    SinterException.class, () -> session.sql(query).collectAsList());
            assertThat(failure)
                    .as(query)
                    .isNotNull()
                    .hasMessageContaining(text)
                    .hasMessageContaining("SQLSTATE " + state);
        }
        return Objects.requireNonNull(failure);
    }

    static String plan(Session session, String query) {
        return session.sql("EXPLAIN " + query).first().getString(0);
    }
}
