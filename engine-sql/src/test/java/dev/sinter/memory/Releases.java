package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Bytes return to the pool as soon as their last holder ends. */
final class Releases {
    private static final String ROWS = "SELECT xxhash64(id) AS n FROM range(500000)";

    private Releases() {}

    public static void main(String[] arguments) {
        try (Session session = Session.create()) {
            session.sql("CREATE TABLE t AS " + ROWS);
            long bytes = stored(session);
            Row size = session.sql("SHOW TABLES EXTENDED LIKE 't'").first();
            assertThat(size.getLong(3)).isEqualTo(500_000);
            assertThat(size.getLong(4)).isEqualTo(bytes).isGreaterThan(4_000_000);
            assertThat(session.catalog().tableSizes().first()).isEqualTo(size);
            assertThat(session.sql("SHOW MEMORY").first().getLong(1)).isEqualTo(bytes);

            DataFrame early = session.table("t");
            try (Stream<Row> rows = early.stream()) {
                Iterator<Row> reader = rows.iterator();
                reader.next();
                session.sql("CREATE OR REPLACE TABLE t AS " + ROWS);
                assertThat(stored(session)).isEqualTo(2 * bytes);
            }
            for (String statement : List.of(
                    "INSERT OVERWRITE t " + ROWS,
                    "INSERT OVERWRITE t SELECT * FROM t",
                    "ALTER TABLE t RENAME TO u",
                    "ALTER TABLE u RENAME TO t",
                    "CACHE TABLE t",
                    "UNCACHE TABLE t")) {
                session.sql(statement);
                assertThat(stored(session)).as(statement).isEqualTo(bytes);
            }
            session.sql("CACHE TABLE c AS " + ROWS);
            assertThat(stored(session)).isEqualTo(2 * bytes);
            session.sql("UNCACHE TABLE c");
            assertThatThrownBy(() -> session.sql("SELECT 1 / (n - n) FROM (SELECT DISTINCT n FROM t)")
                            .collect())
                    .isInstanceOf(SinterException.class);
            assertThat(early.count()).isEqualTo(500_000);
            session.sql("DROP TABLE t");
            assertThat(stored(session)).isZero();
            assertThat(session.catalog().memoryUsage().working()).isZero();

            for (int i = 0; i < 12; i++) {
                abandonSession();
            }
            for (int i = 0;
                    i < 100 && stored(session) + session.catalog().memoryUsage().working() > 0;
                    i++) {
                System.gc();
            }
            assertThat(stored(session) + session.catalog().memoryUsage().working())
                    .isZero();
        }
    }

    private static void abandonSession() {
        Session abandoned = Session.create();
        abandoned.sql("CREATE TABLE t AS " + ROWS);
        abandoned.sql("SELECT * FROM t").toLocalIterator().next();
    }

    private static long stored(Session session) {
        return session.catalog().memoryUsage().stored();
    }
}
