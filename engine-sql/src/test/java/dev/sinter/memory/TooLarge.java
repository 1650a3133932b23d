package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Appender;
import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What cannot spill fails before the heap runs out, and what streams does not fail. */
final class TooLarge {
    private static final String ENDLESS = "SELECT xxhash64(id) AS n, concat('row ', id) AS s FROM range(10000000000)";

    private TooLarge() {}

    public static void main(String[] arguments) throws SQLException {
        try (Session session = Session.create()) {
            session.sql("CREATE TABLE t (n BIGINT, s STRING)");
            refuses(session, () -> session.sql("CREATE TABLE u AS " + ENDLESS));
            refuses(session, () -> session.sql("CREATE TABLE u AS SELECT rand() AS x FROM range(10000000000)"));
            refuses(
                    session,
                    () -> session.sql("CREATE TABLE u AS SELECT repeat(string(id), 20000) AS x FROM range(1000000)"));
            refuses(session, () -> session.sql("CACHE TABLE u AS " + ENDLESS));
            refuses(session, () -> session.sql(ENDLESS).collect());
            refuses(session, () -> appendForEver(session));
            refuses(
                    session,
                    () -> session.createDataFrame(
                            endlessRows(), session.table("t").schema()));
            refusesBatch(session);
            Iterator<Row> rows = session.sql(ENDLESS + " LIMIT 3000000").toLocalIterator();
            long count = 0;
            for (; rows.hasNext(); rows.next()) {
                count++;
            }
            assertThat(count).isEqualTo(3_000_000);
            String matches = "SELECT concat(repeat('x', 5000), a.id, b.id) FROM range(2) a JOIN range(25000) b"
                    + " ON a.id = b.id % 1";
            assertThat(session.sql(matches.replace("SELECT", "SELECT /*+ BROADCAST(b) */")).stream()
                            .count())
                    .isEqualTo(25_000);
            refuses(
                    session,
                    () -> {
                        for (int i = 0; ; i++) {
                            session.sql("CREATE TABLE u" + i + " AS " + ENDLESS + " LIMIT 200000");
                        }
                    },
                    false);
            assertThat(session.sql("SELECT count(DISTINCT n) FROM u0").first().getLong(0))
                    .isEqualTo(200_000);
        }
    }

    private static void refuses(Session session, ThrowingCallable work) {
        refuses(session, work, true);
    }

    private static void refuses(Session session, ThrowingCallable work, boolean storesNothing) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("53200"));
        assertThat(session.table("t").count()).isZero();
        assertThat(session.catalog().memoryUsage().working()).isZero();
        assertThat(session.catalog().memoryUsage().stored() == 0).isEqualTo(storesNothing);
    }

    private static void appendForEver(Session session) {
        try (Appender rows = session.appender("t")) {
            for (long i = 0; ; i++) {
                rows.append(i * i).append("row " + i).endRow();
            }
        }
    }

    private static void refusesBatch(Session session) throws SQLException {
        try (Connection connection = session.dataSource().getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            for (int i = 0; i < 2_000_000; i++) {
                insert.setLong(1, i);
                insert.setString(2, "x".repeat(100) + i);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("53200"));
        }
    }

    private static List<Row> endlessRows() {
        return new AbstractList<>() {
            @Override
            public Row get(int index) {
                return RowFactory.create((long) index, "row " + index);
            }

            @Override
            public int size() {
                return Integer.MAX_VALUE;
            }
        };
    }
}
