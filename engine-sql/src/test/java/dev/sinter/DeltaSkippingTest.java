package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random conditions give the same rows of a Delta table of many small files as of a table in memory. */
class DeltaSkippingTest {
    private static final String LONG_TEXT = "'" + "x".repeat(31);

    /** For each column its type, and then values that lie at the edges of what statistics can say. */
    private static final List<List<String>> COLUMNS = List.of(
            List.of("BIGINT", "0", "-1", "7", "9223372036854775807", "-9223372036854775807", "9007199254740993"),
            List.of(
                    "DOUBLE",
                    "0D",
                    "-0D",
                    "1.1D",
                    "double('NaN')",
                    "double('inf')",
                    "double('-inf')",
                    "1e300",
                    "-1e-300"),
            List.of("FLOAT", "0F", "1.1F", "float('NaN')", "-3.4e38F", "16777216F"),
            List.of("DECIMAL(9,2)", "0.01", "-0.01", "9999999.99", "5.00"),
            List.of("DECIMAL(38,1)", "0.1", "1234567890123456789012345678901234567.8", "-99999999999999999.9"),
            List.of(
                    "STRING",
                    "''",
                    "'a'",
                    "'a?'",
                    "'é'",
                    "'😀'",
                    LONG_TEXT + "😀b'",
                    LONG_TEXT + "yz'",
                    LONG_TEXT + "y😀'"),
            List.of("DATE", "DATE'0001-01-01'", "DATE'1582-10-10'", "DATE'2024-02-29'", "DATE'9999-12-31'"),
            List.of(
                    "TIMESTAMP",
                    "TIMESTAMP'1850-01-01 00:00:00.000001'",
                    "TIMESTAMP'2024-01-01 00:00:00.000999'",
                    "TIMESTAMP'2024-01-01'"),
            List.of(
                    "TIMESTAMP_NTZ",
                    "TIMESTAMP_NTZ'1969-12-31 23:59:59.999999'",
                    "TIMESTAMP_NTZ'2024-01-01 00:00:00.0005'"),
            List.of("BOOLEAN", "true", "false"));

    private final Random random = new Random(20);

    @TempDir
    Path root;

    private String value(int column) {
        List<String> values = COLUMNS.get(column);
        return values.get(1 + random.nextInt(values.size() - 1));
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            return "(" + condition(depth - 1) + (random.nextBoolean() ? " AND " : " OR ") + condition(depth - 1) + ")";
        }
        int column = random.nextInt(COLUMNS.size());
        String test = switch (random.nextInt(8)) {
            case 0 -> random.nextBoolean() ? "IS NULL" : "IS NOT NULL";
            case 1 -> "IN (" + value(column) + ", " + value(column) + ")";
            case 2 -> "BETWEEN " + value(column) + " AND " + value(column);
            default -> List.of("=", "<>", "<", "<=", ">", ">=", "<=>").get(random.nextInt(7)) + " " + value(column);
        };
        return (random.nextInt(6) == 0 ? "NOT c" : "c") + column + " " + test;
    }

    @Test
    void noFileWithAMatchingRowIsSkipped() {
        try (Session session = Session.create()) {
            session.sql("SET spark.sql.session.timeZone=America/Los_Angeles");
            StringJoiner columns = new StringJoiner(", ", "(id INT, ", ")");
            for (int i = 0; i < COLUMNS.size(); i++) {
                columns.add("c" + i + " " + COLUMNS.get(i).get(0));
            }
            session.sql("CREATE TABLE model " + columns);
            session.sql("CREATE TABLE lake " + columns + " USING delta LOCATION '" + root.toUri()
                    + "' TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name')");
            for (int id = 0; id < 40; ) {
                StringJoiner rows = new StringJoiner(", ");
                for (int end = id + 1 + random.nextInt(3); id < end; id++) {
                    StringJoiner row = new StringJoiner(", ", "(" + id + ", ", ")");
                    for (int i = 0; i < COLUMNS.size(); i++) {
                        row.add("CAST(" + (random.nextInt(6) == 0 ? "NULL" : value(i)) + " AS "
                                + COLUMNS.get(i).get(0) + ")");
                    }
                    rows.add(row.toString());
                }
                List.of("model", "lake").forEach(table -> session.sql("INSERT INTO " + table + " VALUES " + rows));
            }
            List.of("model", "lake").forEach(table -> session.sql("DELETE FROM " + table + " WHERE id % 7 = 0"));
            for (int round = 0; round < 300; round++) {
                String where = " WHERE " + condition(2) + " ORDER BY id";
                assertThat(session.sql("SELECT id FROM lake" + where).collectAsList())
                        .as(where)
                        .isEqualTo(session.sql("SELECT id FROM model" + where).collectAsList());
            }
        }
    }
}
