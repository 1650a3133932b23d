package dev.sinter;

import static dev.sinter.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class Spark3JobsTest {
    private final Session session =
            Session.builder().config("spark.sql.ansi.enabled", false).build();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void dataFramesFollowTheSession() {
        Dataset<Row> rows = session.sql("SELECT 'x' AS text, 0 AS zero")
                .select(
                        col("text").cast("int"),
                        col("zero").divide(col("zero")),
                        col("text").plus(1));
        assertThat(rows.collectAsList()).containsExactly(RowFactory.create(null, null, null));
        assertThat(session.sql(rows.toSql()).collectAsList()).isEqualTo(rows.collectAsList());
    }

    @Test
    void viewsKeepTheModeOfTheirCreation() {
        session.sql("CREATE VIEW lenient AS SELECT 1 / id AS q FROM range(1)");
        session.conf().set("ansi", true);
        session.sql("CREATE TEMPORARY VIEW checked AS SELECT 1 / id AS q FROM range(1)");
        assertThat(session.sql("SELECT q FROM lenient").first().isNullAt(0)).isTrue();
        session.conf().set("ansi", false);
        assertThatThrownBy(() -> session.table("checked").first()).hasMessageContaining("22012");
    }

    @Test
    void aRepeatedQueryFollowsAChangeOfMode() {
        String sql = "SELECT 2147483647 + int(id) FROM range(1, 2)";
        for (int run = 0; run < 3; run++) {
            assertThat(session.sql(sql).first().getInt(0)).isEqualTo(Integer.MIN_VALUE);
        }

        session.conf().set("ansi", true);
        assertThatThrownBy(() -> session.sql(sql).first()).hasMessageContaining("22003");
    }

    @Test
    void whatWouldMeanSomethingElseIsNotPrinted() {
        for (String value : List.of(
                "id + 1",
                "-id",
                "abs(id)",
                "CAST(id AS int)",
                "int(id)",
                "sum(id)",
                "array(1)[id]",
                "size(array(id))")) {
            for (boolean ansi : new boolean[] {false, true}) {
                session.conf().set("ansi", ansi);
                Dataset<Row> rows = session.sql("SELECT " + value + " FROM range(3)");
                session.conf().set("ansi", !ansi);
                assertThatThrownBy(rows::toSql, value)
                        .hasMessageContaining("0A000")
                        .hasMessageContaining("ANSI mode");
            }
        }
        Dataset<Row> same = session.sql("SELECT upper(string(id)), id * 1D, count(*) FROM range(3) GROUP BY id");
        session.conf().set("ansi", true);
        assertThat(session.sql(same.toSql()).count()).isEqualTo(3);
    }

    @Test
    void rowsAndFunctionsGetTheClassesOfJavaSqlOnRequest() {
        session.udf()
                .register(
                        "kind", (UDF1<Object, String>) value -> value.getClass().getName(), DataTypes.StringType);
        session.udf().register("declared", (UDF1<LocalDate, Integer>) LocalDate::getYear, DataTypes.IntegerType);
        session.conf().set("spark.sql.datetime.java8API.enabled", false);
        Dataset<Row> rows = session.sql(
                "SELECT d, array(timestamp_seconds(5)) AS t, kind(d) AS k, declared(d) AS y FROM VALUES (DATE '2024-02-29') AS v(d)");
        Row expected =
                RowFactory.create(Date.valueOf("2024-02-29"), List.of(new Timestamp(5000)), "java.sql.Date", 2024);
        Dataset<Row> mapped = rows.map(row -> row, Encoders.row(rows.schema()));
        for (Dataset<Row> each : List.of(rows, mapped)) {
            assertThat(each.first()).isEqualTo(expected);
            assertThat(each.first().get(0)).isInstanceOf(Date.class);
            assertThat(each.map(row -> row.get(0).getClass().getName(), Encoders.STRING())
                            .first())
                    .isEqualTo("java.sql.Date");
        }
        assertThat(rows.first().json()).contains("2024-02-29");
        session.conf().unset("spark.sql.datetime.java8API.enabled");
        assertThat(session.sql("SELECT kind(current_date), DATE '2024-02-29'").first())
                .isEqualTo(RowFactory.create("java.time.LocalDate", LocalDate.of(2024, 2, 29)));
    }
}
