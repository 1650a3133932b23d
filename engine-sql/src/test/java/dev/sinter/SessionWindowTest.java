package dev.sinter;

import static dev.sinter.Functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SessionWindowTest {
    @Test
    void aLaterStepJoinsTheSessionsOfAColumn() {
        try (Session session = Session.builder().build()) {
            DataFrame marked = session.sql("SELECT timestamp_seconds(s) AS at FROM VALUES 0, 30, 80, 500 AS t(s)")
                    .withColumn("visit", expr("session_window(at, '1 minute')"));
            DataFrame counted = marked.groupBy("visit").count();

            assertThat(counted.orderBy("visit").collectAsList())
                    .extracting(row -> row.getLong(1))
                    .containsExactly(3L, 1L);
            assertThat(marked.select("visit").distinct().count()).isEqualTo(2);
            assertThat(session.sql(counted.toSql()).count()).isEqualTo(2);
        }
    }
}
