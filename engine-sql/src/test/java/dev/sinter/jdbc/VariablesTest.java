package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.assertFails;
import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.query;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VariablesTest {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:sinter:step=1");

    VariablesTest() throws SQLException {}

    @Test
    void keptAnalysesFollowKeysAndVariables() throws SQLException {
        run(connection, "DECLARE v = 10", "DECLARE c = 'a'");
        String sql = "SELECT v + ${step}, IDENTIFIER(c) FROM VALUES (1, 2) t(a, b)";
        try (PreparedStatement prepared = connection.prepareStatement(sql + " WHERE a = ?")) {
            prepared.setInt(1, 1);
            String[] changes = {"SELECT 1", "SET VAR v = 20", "SET step = 2", "SET VAR c = 'b'", "RESET"};
            String[] rows = {"11|1", "21|1", "22|1", "22|2", "21|2"};
            for (int i = 0; i < changes.length; i++) {
                run(connection, changes[i]);
                for (int repeat = 0; repeat < 3; repeat++) {
                    assertThat(query(connection, sql)).containsExactly(rows[i]);
                    assertThat(lines(prepared.executeQuery())).containsExactly(rows[i]);
                }
            }
        }
    }

    @Test
    void executeImmediateIsTheStatementThatItRuns() throws SQLException {
        run(connection, "CREATE TABLE t (a INT)");
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate("EXECUTE IMMEDIATE 'INSERT INTO t VALUES (1), (?)' USING 2"))
                    .isEqualTo(2);
            assertFails("07003", () -> statement.executeUpdate("EXECUTE IMMEDIATE 'SELECT 1'"));
            connection.setReadOnly(true);
            run(connection, "DECLARE n INT", "EXECUTE IMMEDIATE 'SELECT count(*) FROM t' INTO n");
            assertThat(query(connection, "EXECUTE IMMEDIATE 'SELECT n'")).containsExactly("2");
            assertFails("25006", () -> statement.execute("EXECUTE IMMEDIATE 'DELETE FROM t'"));
            assertFails(
                    "25006", () -> statement.executeUpdate("EXECUTE IMMEDIATE 'EXECUTE IMMEDIATE ''DROP TABLE t'''"));
        }
    }

    @Test
    void aKeyCannotTurnAPreparedQueryIntoAForbiddenWrite() throws SQLException {
        run(connection, "CREATE TABLE t AS SELECT 1 AS a", "SET verb = SELECT *");
        connection.setReadOnly(true);
        try (PreparedStatement prepared = connection.prepareStatement("${verb} FROM t")) {
            assertThat(lines(prepared.executeQuery())).containsExactly("1");
            run(connection, "SET verb = DELETE");
            assertFails("25006", prepared::execute);
        }
    }

    @Test
    void parametersStandForLiteralsAndInViews() throws SQLException {
        try (PreparedStatement cast = connection.prepareStatement("SELECT CAST(? AS DECIMAL(5, ?))");
                PreparedStatement view = connection.prepareStatement("CREATE VIEW v AS SELECT ? AS a");
                PreparedStatement execute = connection.prepareStatement("EXECUTE IMMEDIATE ? USING ?")) {
            assertThat(cast.getParameterMetaData().getParameterCount()).isEqualTo(2);
            for (int scale = 1; scale < 4; scale++) {
                cast.setInt(1, 7);
                cast.setInt(2, scale);
                assertThat(lines(cast.executeQuery())).containsExactly("7." + "0".repeat(scale));
            }
            view.setString(1, "${step}");
            view.execute();
            view.setString(1, "other");
            assertThat(query(connection, "SELECT * FROM v")).containsExactly("${step}");
            execute.setString(1, "SELECT '${step}', ?");
            execute.setString(2, "${step}");
            assertThat(lines(execute.executeQuery())).containsExactly("${step}|${step}");
        }
    }
}
