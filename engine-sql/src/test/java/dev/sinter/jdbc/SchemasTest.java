package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SchemasTest {
    private final Session session = Session.create();

    @BeforeEach
    void createSchemas() {
        session.sql("CREATE SCHEMA shop");
        session.sql("CREATE TABLE t AS SELECT 1 AS n");
        session.sql("CREATE TABLE shop.t AS SELECT 2 AS n");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aStatementThatRanOftenFollowsTheCurrentSchema() throws SQLException {
        String sql = "SELECT n, current_schema() FROM t";
        try (Connection connection = session.dataSource().getConnection();
                Connection other = session.dataSource().getConnection();
                Statement plain = connection.createStatement();
                PreparedStatement prepared = connection.prepareStatement(sql)) {
            for (String expected : List.of("1 default", "2 shop", "1 default", "2 shop")) {
                connection.setSchema(expected.substring(2));
                for (int i = 0; i < 4; i++) {
                    assertThat(lines(prepared.executeQuery(), 2)).containsExactly(expected);
                    assertThat(lines(plain.executeQuery(sql), 2)).containsExactly(expected);
                }
            }
            assertThat(connection.getSchema()).isEqualTo("shop");
            assertThat(other.getSchema()).isEqualTo("default");
            assertThatThrownBy(() -> connection.setSchema("nope")).hasMessageContaining("42704");
        }
    }

    @Test
    void metadataListsEverySchemaWithItsTables() throws SQLException {
        session.sql("CREATE GLOBAL TEMPORARY VIEW g AS SELECT 3 AS m");
        try (Connection connection = session.dataSource().getConnection()) {
            DatabaseMetaData data = connection.getMetaData();
            assertThat(lines(data.getSchemas(), 2))
                    .containsExactly("global_temp null", "default spark_catalog", "shop spark_catalog");
            assertThat(lines(data.getTables(null, null, "%", null), 4))
                    .containsExactly(
                            "spark_catalog default t TABLE", "spark_catalog shop t TABLE", "null global_temp g VIEW");
            assertThat(lines(data.getColumns(null, "SHOP", "t", null), 4)).containsExactly("spark_catalog shop t n");
        }
    }

    @Test
    void metadataGivesCommentsAndDefaults() throws SQLException {
        session.sql("CREATE TABLE shop.noted (n INT DEFAULT 1 + 1 COMMENT 'A count') COMMENT 'Notes'");
        try (Connection connection = session.dataSource().getConnection()) {
            DatabaseMetaData data = connection.getMetaData();
            assertThat(lines(data.getTables(null, "shop", "noted", null), 5))
                    .containsExactly("spark_catalog shop noted TABLE Notes");
            ResultSet column = data.getColumns(null, "shop", "noted", null);
            assertThat(column.next()).isTrue();
            assertThat(column.getString("REMARKS")).isEqualTo("A count");
            assertThat(column.getString("COLUMN_DEF")).isEqualTo("1 + 1");
        }
    }

    @Test
    void aReadOnlyConnectionChoosesSchemasButChangesNone() throws SQLException {
        try (Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            connection.setReadOnly(true);
            assertThat(statement.execute("USE shop")).isFalse();
            assertThat(lines(statement.executeQuery("SHOW CURRENT SCHEMA"), 2)).containsExactly("spark_catalog shop");
            for (String sql : List.of(
                    "CREATE SCHEMA other",
                    "DROP SCHEMA shop CASCADE",
                    "COMMENT ON SCHEMA shop IS 'x'",
                    "ALTER SCHEMA shop SET DBPROPERTIES (a = 1)")) {
                assertThatThrownBy(() -> statement.execute(sql)).as(sql).hasMessageContaining("25006");
            }
        }
    }

    private static List<String> lines(ResultSet rows, int columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        while (rows.next()) {
            StringJoiner line = new StringJoiner(" ");
            for (int i = 1; i <= columns; i++) {
                line.add(rows.getString(i));
            }
            lines.add(line.toString());
        }
        return lines;
    }
}
