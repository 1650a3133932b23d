package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ChildJvm;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table takes all the room that there is for stored rows, and DELETE makes room again. */
class FullTablesTest {
    private static final long STEP = 10_000;

    @ParameterizedTest
    @ValueSource(strings = {"", "PRIMARY KEY"})
    void rowsCanBeDeletedAndReplacedOverAndOver(String key) throws Exception {
        ChildJvm.runInHeap(64, FullTablesTest.class, key);
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id bigint " + arguments[0] + ", noise bigint, text string)");
            long next = fill(statement, 0);
            long capacity = next;
            long rows = next;
            for (String doomed : new String[] {"id = 7", "id % 5 = 0", "id % 10 < 9", "id >= 0"}) {
                long expected = number(statement, "SELECT count(*) FROM t WHERE " + doomed);
                assertThat(statement.executeLargeUpdate("DELETE FROM t WHERE " + doomed))
                        .isEqualTo(expected);
                long end = fill(statement, next);
                assertThat(end > next || expected == 1)
                        .as("room after " + doomed)
                        .isTrue();
                rows += end - next - expected;
                next = end;
                assertThat(number(statement, "SELECT count(noise) FROM t")).isEqualTo(rows);
                assertThat(rows).as("rows that fit after " + doomed).isGreaterThan(capacity / 2);
            }
            statement.execute("DROP TABLE t");
            assertThat(MemoryPool.process().stored()).isZero();
        }
    }

    /** Inserts ids from one on until there is no room, and gives the first that is not there. */
    private static long fill(Statement statement, long first) {
        for (long next = first; ; next += STEP) {
            try {
                statement.execute("INSERT INTO t SELECT id, xxhash64(id), concat('a text that is long, number ', id) "
                        + "FROM range(" + next + ", " + (next + STEP) + ")");
            } catch (SQLException full) {
                assertThat(full.getSQLState()).as(full.getMessage()).isEqualTo("53200");
                return next;
            }
        }
    }

    private static long number(Statement statement, String query) throws SQLException {
        try (ResultSet result = statement.executeQuery(query)) {
            assertThat(result.next()).isTrue();
            return result.getLong(1);
        }
    }
}
