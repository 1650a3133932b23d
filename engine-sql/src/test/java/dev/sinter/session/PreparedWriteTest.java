package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.ParameterValues;
import dev.sinter.result.RowCursor;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedWriteTest {
    private static SessionState newSession() {
        SessionState session = new SessionState(Map.of("time_zone", "UTC"));
        run(session, """
                CREATE TABLE t (id BIGINT CHECK (id <> 19), tiny TINYINT, price DECIMAL(6, 2) DEFAULT 1, code CHAR(2), day DATE)""");
        run(session, "INSERT INTO t SELECT id, tinyint(id), id / 4, string(id), NULL FROM range(9)");
        return session;
    }

    private static void run(SessionState session, String sql) {
        session.run(sql, new Cancellation());
    }

    private static String rows(SessionState session, String query) {
        Cancellation cancellation = new Cancellation();
        StringJoiner values = new StringJoiner(" ");
        try (RowCursor cursor = RowCursor.open(session, session.start(query, cancellation), cancellation)) {
            while (cursor.next()) {
                values.add(cursor.text(0));
            }
        }
        return values.toString();
    }

    private static String outcome(PreparedQuery write, Expression value) {
        try {
            return ""
                    + write.run(ParameterValues.of(List.of(value)), new Cancellation())
                            .affectedRows();
        } catch (SinterException e) {
            return e.sqlState();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            long   | true  | INSERT INTO t VALUES (16 + ?, 1, 2, 'a', NULL)
            int    | true  | INSERT INTO t (tiny, day) VALUES (?, date_trunc('year', current_date()))
            int    | true  | INSERT INTO t (price, id) VALUES (?, DEFAULT)
            string | true  | INSERT INTO t (code) VALUES (?)
            string | false | INSERT INTO t (id) VALUES (?)
            int    | false | INSERT INTO t (price) VALUES (? / 3.0)
            int    | false | INSERT INTO t (id) VALUES (? + int(rand()))
            long   | true  | UPDATE t SET price = price + 1 WHERE id = ?
            int    | true  | UPDATE t SET tiny = 12 / ? WHERE id < 2
            int    | true  | UPDATE t SET id = id + ?
            string | true  | UPDATE t SET code = ? WHERE id = 1
            string | false | UPDATE t SET day = ?
            int    | false | UPDATE t SET price = price / ?
            long   | true  | DELETE FROM t WHERE id = 1 + ? % 5
            int    | true  | MERGE INTO t USING (SELECT ? AS k) ON id = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (k)
            int    | true  | MERGE INTO t USING range(7, 11) r ON t.id = r.id WHEN MATCHED THEN UPDATE SET tiny = ? WHEN NOT MATCHED THEN INSERT (id) VALUES (id)
            """)
    void writesAsAFreshAnalysisDoes(String type, boolean kept, String sql) {
        try (SessionState session = newSession();
                SessionState fresh = newSession()) {
            PreparedQuery write = new PreparedQuery(session, session.prepare(sql));
            Expression value = Literal.TRUE;
            for (int number : new int[] {1, 2, 3, 19, 0, 300, 4, Integer.MAX_VALUE, 4}) {
                value = type.equals("int")
                        ? Literal.of(number)
                        : type.equals("long") ? Literal.of((long) number) : Literal.of("" + number);
                assertThat(outcome(write, value))
                        .as("for " + number)
                        .isEqualTo(outcome(new PreparedQuery(fresh, fresh.prepare(sql)), value));
                String all = "SELECT string(struct(*)) FROM t ORDER BY 1";
                assertThat(rows(session, all)).isEqualTo(rows(fresh, all));
            }
            assertThat(write.writeFor(List.of(value), new Cancellation()) != null)
                    .isEqualTo(kept);
        }
    }

    @Test
    void followsItsTable() {
        try (SessionState session = newSession();
                SessionState other = session.newSession()) {
            PreparedQuery insert = new PreparedQuery(session, session.prepare("INSERT INTO t (id) VALUES (?)"));
            Runnable thrice = () -> {
                for (int i = 0; i < 3; i++) {
                    insert.run(ParameterValues.of(List.of(Literal.of(50))), new Cancellation());
                }
            };
            thrice.run();
            run(other, "ALTER TABLE t ALTER COLUMN price SET DEFAULT 10");
            thrice.run();
            assertThat(rows(session, "SELECT sum(price) FROM t WHERE id = 50")).isEqualTo("33.00");
            run(other, "CREATE OR REPLACE TABLE t (note STRING DEFAULT 'new', id INT)");
            thrice.run();
            assertThat(rows(session, "SELECT note FROM t")).isEqualTo("new new new");
            run(other, "TRUNCATE TABLE t");
            run(other, "ALTER TABLE t ADD CHECK (id < 50)");
            assertThatThrownBy(thrice::run).hasMessageContaining("CHECK (id < 50)");
        }
    }
}
