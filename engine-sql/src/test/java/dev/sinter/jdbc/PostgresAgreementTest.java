package dev.sinter.jdbc;

import static dev.sinter.jdbc.Sql.lines;
import static dev.sinter.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.JvmZone;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The driver stores, finds and gives the dates and times that PostgreSQL's does, whatever the zones. */
@EnabledIfEnvironmentVariable(
        named = "SINTER_POSTGRES_URL",
        matches = ".+",
        disabledReason = "Needs a server: run Maven through .ci/with-postgres")
@Isolated
@Timeout(120)
class PostgresAgreementTest {
    /** Among them are hours that New York and São Paulo repeat, and one that New York skips. */
    private static final List<String> TIMES = List.of(
            "2024-03-01 09:00:00.123456",
            "2024-12-31 23:59:59",
            "2024-11-03 01:30:00",
            "2024-03-10 02:30:00",
            "2018-02-17 23:30:00",
            "1969-12-31 23:59:59.5",
            "1850-06-01 00:00:00",
            "1500-03-05 12:00:00",
            "0002-06-01 01:00:00");

    @RegisterExtension
    final JvmZone jvm = new JvmZone();

    @ParameterizedTest
    @CsvSource({"America/New_York,Asia/Tokyo", "Asia/Kolkata,America/Los_Angeles", "America/Sao_Paulo,UTC"})
    void agrees(String jvmZone, String sessionZone) throws SQLException {
        jvm.set(jvmZone);
        try (Connection postgres = DriverManager.getConnection(System.getenv("SINTER_POSTGRES_URL"));
                Connection sinter = DriverManager.getConnection("jdbc:sinter:time_zone=" + sessionZone)) {
            run(postgres, "SET TIME ZONE '" + sessionZone + "'");
            run(postgres, "CREATE TEMPORARY TABLE t (id INT, n TIMESTAMP, i TIMESTAMPTZ, d DATE)");
            run(sinter, "CREATE TABLE t (id INT, n TIMESTAMP_NTZ, i TIMESTAMP, d DATE)");
            for (TimeZone zone : Arrays.asList(
                    null, TimeZone.getTimeZone("Pacific/Auckland"), new SimpleTimeZone(-9_000_000, "Ship"))) {
                Calendar calendar = zone == null ? null : new GregorianCalendar(zone);
                assertThat(observe(sinter, calendar))
                        .as("calendar %s", zone)
                        .containsExactlyElementsOf(observe(postgres, calendar));
            }
        }
    }

    private static List<String> observe(Connection connection, Calendar calendar) throws SQLException {
        run(connection, "DELETE FROM t");
        List<String> seen = new ArrayList<>();
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)");
        int id = 0;
        for (String text : TIMES) {
            for (int form = 0; form < 3; form++) {
                insert.setInt(1, id++);
                for (int column = 2; column <= 4; column++) {
                    switch (form) {
                        case 0 -> insert.setTimestamp(column, Timestamp.valueOf(text), calendar);
                        case 1 -> insert.setDate(column, Date.valueOf(text.substring(0, 10)), calendar);
                        default -> insert.setObject(column, Timestamp.valueOf(text), Types.TIMESTAMP);
                    }
                }
                if (id % 2 == 0) {
                    insert.executeUpdate();
                } else {
                    insert.addBatch();
                }
            }
        }
        insert.executeBatch();
        ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM t ORDER BY id");
        while (rows.next()) {
            String row = "row " + rows.getInt(1) + " ";
            seen.add(row + rows.getObject(2, LocalDateTime.class) + " "
                    + rows.getObject(3, OffsetDateTime.class).toInstant() + " " + rows.getObject(4, LocalDate.class));
            for (int column = 2; column <= 4; column++) {
                seen.add(row + "getTimestamp(" + column + ") "
                        + rows.getTimestamp(column, calendar).toInstant());
                seen.add(row + "getDate(" + column + ") "
                        + new Timestamp(rows.getDate(column, calendar).getTime()));
            }
        }
        for (String condition :
                List.of("n < ?", "i <= ?", "n = coalesce(?, n)", "d = CAST(? AS DATE)", "? IN (SELECT n FROM t)")) {
            PreparedStatement select =
                    connection.prepareStatement("SELECT id FROM t WHERE " + condition + " AND id < ? + ? ORDER BY id");
            select.setInt(2, 10);
            select.setInt(3, 15);
            for (String text : TIMES) {
                select.setTimestamp(1, Timestamp.valueOf(text), calendar);
                seen.add(condition + " " + text + " " + lines(select.executeQuery()));
            }
        }
        return seen;
    }
}
