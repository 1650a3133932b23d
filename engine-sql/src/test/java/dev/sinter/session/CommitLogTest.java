package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogChange;
import dev.sinter.context.Cancellation;
import dev.sinter.transaction.Commit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a database's log is told of commits, and what others see and can do while it stores one. */
class CommitLogTest {
    private final SessionState session = new SessionState(Map.of());
    private final SessionState other = session.newSession();
    private final List<Commit> logged = new CopyOnWriteArrayList<>();
    private volatile Runnable whileStoring = () -> {};

    @BeforeEach
    void attach() {
        run(session, "CREATE TABLE a AS SELECT 1 AS n", "CREATE TABLE b AS SELECT 1 AS n");
        session.catalog().logTo((commit, publish) -> {
            Runnable once = whileStoring;
            whileStoring = () -> {};
            once.run();
            logged.add(commit);
            publish.run();
        });
    }

    @AfterEach
    void close() {
        other.close();
        session.close();
    }

    private static void run(SessionState on, String... statements) {
        for (String sql : statements) {
            on.run(sql, new Cancellation());
        }
    }

    private long count(String table) {
        Cancellation cancellation = new Cancellation();
        return other.runner().read(other.parseAndRun("TABLE " + table, cancellation), batch -> {}, cancellation);
    }

    @Test
    void aTransactionIsOneCommitOfWhatLasts() {
        run(session, "CREATE TEMPORARY TABLE scratch (n INT)", "INSERT INTO scratch VALUES (1)", "CACHE TABLE a");
        run(session, "BEGIN", "INSERT INTO a VALUES (2)", "ROLLBACK", "DELETE FROM a WHERE n = 7");
        assertThat(logged).isEmpty();

        run(session, "BEGIN", "INSERT INTO a VALUES (2)", "INSERT INTO a VALUES (3)", "INSERT INTO scratch VALUES (2)");
        run(session, "CREATE SCHEMA s", "CREATE VIEW passing AS SELECT 1", "DROP VIEW passing", "DROP TABLE b");
        run(session, "COMMIT");
        assertThat(logged).singleElement().satisfies(commit -> {
            assertThat(commit.parts()).hasSize(2);
            CatalogChange change = CatalogChange.of(commit);
            assertThat(change.schemas()).hasSize(1);
            assertThat(change.entries()).singleElement().satisfies(entry -> {
                assertThat(entry.either().name()).isEqualTo("b");
                assertThat(entry.after()).isNull();
            });
        });
    }

    @Test
    void aLogThatFailsPublishesNothing() {
        for (List<String> statements : List.of(
                List.of("INSERT INTO a VALUES (2)"),
                List.of("CREATE OR REPLACE TABLE a AS SELECT * FROM range(5)"),
                List.of("BEGIN", "DELETE FROM a", "DROP TABLE b", "COMMIT"))) {
            whileStoring = () -> {
                throw new SinterException("53100", "The disk is full");
            };
            assertThatThrownBy(() -> run(session, statements.toArray(String[]::new)))
                    .hasMessageContaining("The disk is full");
            assertThat(count("a") + count("b")).isEqualTo(2);
        }
        run(session, "INSERT INTO a SELECT * FROM a");
        assertThat(count("a")).isEqualTo(2);
    }

    @Test
    void readersAndWritersOfOtherTablesGoOnMeanwhile() {
        whileStoring = () -> CompletableFuture.runAsync(() -> {
                    assertThat(count("a")).isOne();
                    run(other, "INSERT INTO b VALUES (2)");
                })
                .join();
        run(session, "BEGIN", "INSERT INTO a VALUES (2)", "CREATE TABLE c (n INT)", "COMMIT");
        assertThat(count("a") + count("b") + count("c")).isEqualTo(4);
    }
}
