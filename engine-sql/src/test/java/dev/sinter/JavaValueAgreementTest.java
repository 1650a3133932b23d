package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** Every way in takes and refuses the same values. */
class JavaValueAgreementTest {
    private static <T> List<Callable<Object>> entries(Session session, String type, T value, Encoder<T> encoder) {
        return List.of(
                () -> session.range(1).select(Functions.lit(value)).first().get(0),
                () -> session.createDataFrame(List.of(RowFactory.create(value)), StructType.fromDDL("v " + type))
                        .first()
                        .get(0),
                () -> session.createDataset(List.of(value), encoder)
                        .toDF()
                        .first()
                        .get(0),
                () -> {
                    try (var connection = java.sql.DriverManager.getConnection("jdbc:sinter:");
                            PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
                        statement.setObject(1, value);
                        var rows = statement.executeQuery();
                        rows.next();
                        Class<?> kind = type.equals("DATE") ? LocalDate.class : Instant.class;
                        return rows.getObject(1, kind);
                    }
                });
    }

    private static <T> void refused(Session session, String type, T value, Encoder<T> encoder, String state) {
        for (Callable<Object> entry : entries(session, type, value, encoder)) {
            assertThatThrownBy(entry::call)
                    .extracting(e -> e instanceof java.sql.SQLException jdbc
                            ? jdbc.getSQLState()
                            : ((SinterException) e).sqlState())
                    .isEqualTo(state);
        }
    }

    private static <T> void taken(Session session, String type, T value, Encoder<T> encoder, Object expected)
            throws Exception {
        for (Callable<Object> entry : entries(session, type, value, encoder)) {
            assertThat(entry.call()).isEqualTo(expected);
        }
    }

    @Test
    void allRefuseTheSameValues() {
        try (Session session = Session.create()) {
            refused(session, "DATE", LocalDate.MAX, Encoders.LOCALDATE(), "22008");
            refused(session, "DATE", Date.valueOf("1500-02-29"), Encoders.DATE(), "22008");
            refused(session, "TIMESTAMP", Instant.ofEpochSecond(1L << 50), Encoders.INSTANT(), "22008");
            refused(session, "STRING", "a\uD800", Encoders.STRING(), "22021");
        }
    }

    @Test
    void allStoreTimesToTheMicrosecond() throws Exception {
        try (Session session = Session.create()) {
            Instant fine = Instant.ofEpochSecond(-1, 123_456_789);
            Instant stored = Instant.ofEpochSecond(-1, 123_456_000);
            taken(session, "TIMESTAMP", fine, Encoders.INSTANT(), stored);
            taken(session, "TIMESTAMP", Timestamp.from(fine), Encoders.TIMESTAMP(), stored);
            session.udf().register("clock", (UDF0<Instant>) () -> fine, DataTypes.TimestampType);
            session.sql("CREATE TABLE t (i TIMESTAMP, n TIMESTAMP_NTZ, d INTERVAL DAY TO SECOND)");
            try (Appender rows = session.appender("t")) {
                rows.appendRow(fine, LocalDateTime.ofInstant(fine, ZoneOffset.UTC), Duration.ofNanos(-1999));
                rows.commit();
            }
            assertThat(session.sql("SELECT *, clock(), ? FROM t", fine).first())
                    .isEqualTo(RowFactory.create(
                            stored,
                            LocalDateTime.ofInstant(stored, ZoneOffset.UTC),
                            Duration.ofNanos(-1000),
                            stored,
                            stored));
            assertThat(session.arrays()
                            .add("i", new Instant[] {fine})
                            .toDF()
                            .first()
                            .get(0))
                    .isEqualTo(stored);
        }
    }

    @Test
    void allTakeTheSameValues() throws Exception {
        try (Session session = Session.create()) {
            for (LocalDate day : List.of(LocalDate.of(1500, 3, 1), LocalDate.of(-43, 3, 15))) {
                taken(session, "DATE", Date.valueOf(day), Encoders.DATE(), day);
            }
            Instant least = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
            taken(session, "TIMESTAMP", least, Encoders.INSTANT(), least);
            taken(session, "TIMESTAMP", Timestamp.from(Instant.EPOCH), Encoders.TIMESTAMP(), Instant.EPOCH);
            Column zoned = Functions.lit(least.atOffset(ZoneOffset.ofHours(2)));
            assertThat(session.range(1).select(zoned).first().get(0)).isEqualTo(least);
        }
    }

    @Test
    void aDayThatJavaSqlLacksDoesNotSlide() {
        try (Session session = Session.create()) {
            DataFrame skipped = session.sql("SELECT DATE'1582-10-10'");
            assertThatThrownBy(() -> skipped.first().getDate(0)).hasMessageContaining("use LocalDate");
            assertThatThrownBy(() -> skipped.as(Encoders.DATE()).first()).hasMessageContaining("use LocalDate");
        }
    }
}
