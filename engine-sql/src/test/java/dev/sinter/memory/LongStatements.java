package dev.sinter.memory;

import static dev.sinter.SmallStack.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.parser.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** The densest statements are answered at the limit of 134,000 tokens in 128 MB, and refused beyond it. */
final class LongStatements {
    private LongStatements() {}

    public static void main(String[] arguments) {
        IntFunction<String> numbers = n -> "SELECT count(*) FROM t WHERE id IN (" + list(n, ",", i -> "" + i) + ")";
        try (Session session = Session.create()) {
            session.sql("CREATE TABLE t AS SELECT id FROM range(5000)");
            assertThatThrownBy(() -> session.sql(numbers.apply(300_000)))
                    .isInstanceOfSatisfying(
                            SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("54000"));
            assertThat(count(session, numbers.apply(66_000))).isEqualTo(5000);
            assertThat(count(session, "SELECT count(*) FROM t WHERE id IN (" + list(44_000, ",", i -> "-" + i) + ")"))
                    .isEqualTo(1);
            assertThat(count(session, "SELECT count(*) FROM VALUES " + list(22_000, ",", i -> "(" + i + ",'v')")))
                    .isEqualTo(22_000);
            assertThat(count(session, "SELECT count(*) FROM t WHERE " + list(33_000, " OR ", i -> "id=" + i)))
                    .isEqualTo(5000);
            assertThat(SqlParser.splitScript("SELECT 1, 2, 3;".repeat(300_000))).hasSize(300_000);
            List<CompletableFuture<Void>> crowd = new ArrayList<>();
            String shared = numbers.apply(40_000);
            for (int i = 0; i < 8; i++) {
                crowd.add(CompletableFuture.runAsync(
                        () -> answersOrRefuses(session, shared), work -> new Thread(work).start()));
            }
            crowd.forEach(CompletableFuture::join);
        }
    }

    private static long count(Session session, String sql) {
        return session.sql(sql).first().getLong(0);
    }

    private static void answersOrRefuses(Session session, String sql) {
        try {
            assertThat(count(session, sql)).isEqualTo(5000);
        } catch (SinterException e) {
            assertThat(e.sqlState()).isEqualTo("53200");
        }
    }
}
