package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AppenderTest {
    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void publishesOnCommitAlone() {
        session.sql("CREATE TABLE t (id BIGINT, city STRING, amount DOUBLE)");
        try (Appender discarded = session.appender("t")) {
            discarded.appendRow(1, "x", 1.0);
        }
        try (Appender rows = session.appender("T")) {
            for (int i = 0; i < 100_000; i++) {
                rows.append(i).append(i % 2 == 0 ? "Oslo" : null).append(0.5).endRow();
            }
            session.sql("INSERT INTO t VALUES (0, 'Lima', 0)");
            assertThat(text("SELECT count(*) FROM t")).isEqualTo("[[1]]");
            assertThat(rows.commit()).isEqualTo(100_000);
            assertFails(rows::commit, "55000", "committed");
        }
        assertThat(text("SELECT count(*), sum(id), count(city), sum(amount) FROM t"))
                .isEqualTo("[[100001,4999950000,50001,50000.0]]");
    }

    @Test
    void storesEveryKindOfValue() {
        assertStored("BOOLEAN", true, true);
        assertStored("TINYINT", -128L, (byte) -128);
        assertStored("INT", 3.0, 3);
        assertStored("FLOAT", 0.5, 0.5f);
        assertStored("DOUBLE", new BigDecimal("0.1"), 0.1);
        assertStored("DECIMAL(5,2)", 0.1, new BigDecimal("0.10"));
        assertStored("DECIMAL(5,2)", 0.1f, new BigDecimal("0.10"));
        assertStored("DECIMAL(5,2)", new BigDecimal("-1.2300"), new BigDecimal("-1.23"));
        assertStored(
                "DECIMAL(38,19)",
                Long.MIN_VALUE,
                BigDecimal.valueOf(Long.MIN_VALUE).setScale(19));
        assertStored("DECIMAL(38,30)", -0.25, new BigDecimal("-0.25").setScale(30));
        assertStored("STRING", "aé€😀z", "aé€😀z");
        assertStored("VARCHAR(2)", "😀é  ", "😀é");
        assertStored("CHAR(3)", "é", "é  ");
        assertStored("STRING", TimeUnit.DAYS, "DAYS");
        assertStored("BINARY", new byte[] {1}, new byte[] {1});
        assertStored("DATE", java.sql.Date.valueOf("2025-01-02"), LocalDate.of(2025, 1, 2));
        Instant instant = Instant.parse("1969-12-31T23:59:58.000001Z");
        assertStored("TIMESTAMP", instant, instant);
        assertStored("TIMESTAMP_NTZ", LocalDateTime.of(2025, 3, 30, 2, 30), LocalDateTime.of(2025, 3, 30, 2, 30));
        assertStored("INTERVAL DAY TO SECOND", Duration.ofMillis(-1500), Duration.ofMillis(-1500));
        assertStored("INTERVAL YEAR", Period.ofYears(2), Period.ofYears(2));
        assertStored("ARRAY<BIGINT>", new int[] {1, 2}, List.of(1L, 2L));
        assertStored("MAP<STRING, ARRAY<INT>>", Map.of("a", List.of(1)), Map.of("a", List.of(1)));
        Row struct = session.sql("SELECT 1, 'x'").first();
        assertStored("STRUCT<a: INT, b: STRING>", struct, struct);
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertRefused("INT NOT NULL", null, "23502");
        assertRefused("VARCHAR(2)", "abc", "54006");
        assertRefused("TINYINT", 128, "22003");
        assertRefused("BIGINT", 1.5, "22003");
        assertRefused("BIGINT", 0x1p63, "22003");
        assertRefused("DOUBLE", Long.MAX_VALUE, "22003");
        assertRefused("FLOAT", 16_777_217, "22003");
        assertRefused("FLOAT", 0.1, "22003");
        assertRefused("DECIMAL(5,2)", 1000, "22003");
        assertRefused("DECIMAL(5,2)", 0.001, "22003");
        assertRefused("DECIMAL(5,2)", Double.NaN, "22003");
        assertRefused("DECIMAL(5,2)", new BigDecimal("1e-999999999"), "22003");
        assertRefused("TIMESTAMP", Instant.MAX.minusNanos(999), "22008");
        assertRefused("DATE", LocalDate.MAX, "22008");
        assertRefused("INTERVAL DAY", Duration.ofHours(1), "22008");
        assertRefused("STRING", "a\uD800", "22021");
        assertRefused("INT", "1", "42K09");
        assertRefused("STRING", 1, "42K09");
        assertRefused("ARRAY<INT>", List.of(1L << 40), "22003");
        assertRefused("MAP<INT, INT>", Map.of(1, 1, 1L, 2), "23505");
    }

    @Test
    void refusesRowsOfAnotherWidth() {
        session.sql("CREATE TABLE t (a INT, b INT)");
        assertFails(() -> session.appender("t").appendRow(1), "21S01", "needs 2 values, but got 1");
        assertFails(() -> session.appender("t").appendRow(1, 2, 3), "21S01", "but got more");
        assertFails(() -> session.appender("t").append(1).append(2).commit(), "21S01", "endRow");
    }

    @Test
    void needsItsTableAtTheCommit() {
        session.sql("CREATE TABLE t (a INT)");
        session.sql("CREATE VIEW v AS SELECT 1 AS a");
        assertFails(() -> session.appender("v"), "42809", "`v`");
        assertFails(() -> session.appender("missing"), "42P01", "`missing`");
        Appender replaced = session.appender("t").appendRow(1);
        session.sql("CREATE OR REPLACE TABLE t (a INT)");
        assertFails(replaced::commit, "40001", "dropped or replaced");
        assertThat(text("SELECT * FROM t")).isEqualTo("[]");
        Appender dropped = session.appender("t").appendRow(1);
        session.sql("DROP TABLE t");
        assertFails(dropped::commit, "40001", "dropped or replaced");
        session.sql("CREATE TABLE t (a INT)");
        Appender orphan = session.appender("t").appendRow(1);
        session.close();
        assertFails(orphan::commit, "08003", "closed");
    }

    @Test
    void allocatesNothingForEachRow() {
        session.sql("CREATE TABLE t (a BIGINT, b INT, c DECIMAL(9,2), d STRING)");
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        int count = 500_000;
        try (Appender rows = session.appender("t")) {
            long before = 0;
            // The first row groups grow the buffers. The stored values take less than the smallest object.
            for (int i = -150_000; i < count; i++) {
                before = i == 0 ? threads.getCurrentThreadAllocatedBytes() : before;
                rows.append(1000L).append(1000).append(0.25).append("Tromsø").endRow();
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(16L * count);
        }
    }

    private void assertStored(String type, Object given, Object expected) {
        session.sql("CREATE OR REPLACE TABLE t (v " + type + ")");
        session.appender("t").appendNull().endRow().append(given).endRow().commit();
        List<Row> rows = session.table("t").collectAsList();
        assertThat(rows.get(0).isNullAt(0)).isTrue();
        assertThat(rows.get(1).get(0)).isEqualTo(expected);
    }

    private void assertRefused(String type, @Nullable Object given, String sqlState) {
        session.sql("CREATE OR REPLACE TABLE t (id INT, v " + type + ")");
        try (Appender rows = session.appender("t")) {
            assertFails(() -> rows.appendRow(1, given), sqlState, "Row 1, column `v`");
            assertFails(rows::commit, "55000", "after an error");
        }
    }

    private static void assertFails(Runnable action, String sqlState, String words) {
        assertThatExceptionOfType(SinterException.class)
                .isThrownBy(action::run)
                .withMessageContaining(sqlState)
                .withMessageContaining(words);
    }

    private String text(String sql) {
        return session.sql(sql).collectAsList().toString();
    }
}
