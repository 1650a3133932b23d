package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.UDF1;
import dev.sinter.types.DataTypes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that would run for hours end with SQLSTATE 57014. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    @ParameterizedTest
    @ValueSource(strings = {"strict", "on", "off"})
    void theTimeoutEndsEverySlowQuery(String codegen) {
        try (Session session = Session.builder().config("codegen", codegen).build()) {
            session.sql(SlowQueries.SETUP);
            session.conf().set("query_timeout", "80ms");
            for (String query : SlowQueries.ALL) {
                assertThatThrownBy(() -> session.sql(query).collectAsList(), "%s", query)
                        .as(query)
                        .isInstanceOfSatisfying(
                                SinterException.class,
                                e -> assertThat(e.sqlState()).as(query).isEqualTo("57014"));
            }
            session.conf().unset("query_timeout");
            assertThat(session.table("words").count()).isEqualTo(3000);
            assertThat(session.catalog().tableExists("never")).isFalse();
        }
    }

    /** Each row takes a quarter of a second, so a query that polled only between batches would outlast the test. */
    @ParameterizedTest
    @CsvSource({"cancel,strict", "interrupt,strict", "statement,off", "cancel,on", "connection,strict", "session,off"})
    void anotherThreadStopsSlowRows(String way, String codegen) throws Exception {
        Session session = Session.builder().config("codegen", codegen).build();
        CountDownLatch running = new CountDownLatch(1);
        UDF1<Long, Long> slow = id -> {
            running.countDown();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(250));
            return id;
        };
        session.udf().register("slow", slow, DataTypes.LongType);
        try (session;
                Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            CompletableFuture<String> outcome = new CompletableFuture<>();
            Thread reader = new Thread(() -> outcome.complete(outcomeOf(statement, session, way)));
            reader.start();
            running.await();
            stop(way, reader, statement, session);
            assertThat(outcome.get()).isEqualTo("57014 " + way.equals("interrupt"));
            if (!way.equals("session")) {
                assertThat(session.range(3).count()).isEqualTo(3);
            }
        }
    }

    private static void stop(String way, Thread reader, Statement statement, Session session) throws SQLException {
        switch (way) {
            case "cancel" -> statement.cancel();
            case "interrupt" -> reader.interrupt();
            case "statement" -> statement.close();
            case "connection" -> statement.getConnection().close();
            default -> session.close();
        }
    }

    private static String outcomeOf(Statement statement, Session session, String way) {
        String query = "SELECT sum(slow(id)) FROM range(1000000)";
        try {
            if (way.equals("session")) {
                return session.sql(query).collectAsList().toString();
            }
            try (ResultSet rows = statement.executeQuery(query)) {
                return "ended " + rows.next();
            }
        } catch (SQLException e) {
            return e.getSQLState() + " " + Thread.currentThread().isInterrupted();
        } catch (SinterException e) {
            return e.sqlState() + " " + Thread.currentThread().isInterrupted();
        }
    }
}
