package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatabaseMetaDataTest {
    private Connection connection;
    private DatabaseMetaData database;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sinter:");
        run(
                connection,
                "CREATE TABLE a_b (id INT NOT NULL, name VARCHAR(9), price DECIMAL(6, 2))",
                "CREATE TABLE axb (tags ARRAY<INT>)",
                "CREATE VIEW aa AS SELECT 1 AS one",
                "CREATE TEMP VIEW z AS SELECT 1 AS one");
        database = connection.getMetaData();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private List<String> tables(String catalog, String schema, String name, String... types) throws SQLException {
        return lines(database.getTables(catalog, schema, name, types.length == 0 ? null : types), "TABLE_NAME");
    }

    @Test
    void findsTablesByPattern() throws SQLException {
        assertThat(tables(null, null, null)).containsExactly("a_b", "axb", "z", "aa");
        assertThat(tables(null, "%", "A_B")).containsExactly("a_b", "axb");
        assertThat(tables(null, null, "a\\_b")).containsExactly("a_b");
        assertThat(tables(connection.getCatalog(), connection.getSchema(), "%", "VIEW"))
                .containsExactly("aa");
        assertThat(tables("", "", "%")).containsExactly("z");
        assertThat(tables("other", null, "%")).isEmpty();
        assertThat(tables(null, null, "a.*")).isEmpty();
    }

    @Test
    void describesColumns() throws SQLException {
        assertThat(lines(
                        database.getColumns(null, null, "a\\_b", "%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE",
                        "ORDINAL_POSITION"))
                .containsExactly(
                        "id|4|int|10|0|NO|1", "name|12|varchar(9)|9|null|YES|2", "price|3|decimal(6,2)|6|2|YES|3");
    }

    @Test
    void listsTypesInOrderAndFunctions() throws SQLException {
        assertThat(lines(database.getTypeInfo(), "DATA_TYPE").stream()
                        .map(Integer::valueOf)
                        .toList())
                .isSorted()
                .contains(Types.ARRAY);
        assertThat(lines(database.getFunctions(null, null, "%plode"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("explode|2", "posexplode|2", "variant_explode|2");
        assertThat(lines(database.getSchemas())).containsExactly("default|spark_catalog");
    }

    @Test
    void answersEveryQuestionInTheSpecifiedShape() throws Exception {
        Map<String, Integer> widths = new HashMap<>();
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> type == int.class ? (Object) 0 : type == boolean.class ? false : null)
                    .toArray();
            if (method.invoke(database, arguments) instanceof ResultSet rows) {
                widths.put(method.getName(), rows.getMetaData().getColumnCount());
                assertThat(rows.getStatement()).isNull();
            }
        }
        assertThat(widths)
                .containsAllEntriesOf(Map.of(
                        "getTables",
                        10,
                        "getColumns",
                        24,
                        "getTypeInfo",
                        18,
                        "getPrimaryKeys",
                        6,
                        "getImportedKeys",
                        14,
                        "getIndexInfo",
                        13,
                        "getFunctions",
                        6,
                        "getProcedureColumns",
                        20,
                        "getAttributes",
                        21,
                        "getFunctionColumns",
                        17));
    }
}
