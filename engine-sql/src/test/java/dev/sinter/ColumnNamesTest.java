package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each name is the one that Spark gives. */
class ColumnNamesTest {
    @Test
    void columnsOfTheDataFrameApi() {
        try (Session session = Session.create()) {
            Column x = Functions.col("x");
            DataFrame rows = session.sql("SELECT 1 AS x, named_struct('f', 1) AS st")
                    .select(
                            Functions.col("st").getField("f"),
                            Functions.col("st.f").cast("long"),
                            Functions.not(x.isNull()),
                            Functions.sum(x).over(Window.orderBy(x).rowsBetween(-1, 0)));
            assertThat(rows.columns())
                    .containsExactly(
                            "st.f",
                            "CAST(st.f AS BIGINT)",
                            "(NOT (x IS NULL))",
                            "sum(x) OVER (ORDER BY x ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND CURRENT ROW)");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            round(x) | round(x, 0)
            sqrt(double(t.x)) | SQRT(x)
            int(x) | x
            ceil(x) + ceil(x, 1) | (CEIL(x) + ceil(x, 1))
            split(s, 'a') | split(s, a, -1)
            trim(LEADING 'a' FROM s) | TRIM(LEADING a FROM s)
            if(isnull(x), 1, 2) | (IF((x IS NULL), 1, 2))
            x IS NOT NULL AND x > 0 AND x < 2 | (((x IS NOT NULL) AND (x > 0)) AND (x < 2))
            struct(*) | struct(x, s)
            transform(array(x), v -> v + x) | transform(array(x), lambdafunction((namedlambdavariable() + x), namedlambdavariable()))
            year(TIMESTAMP '2020-01-01 00:00:00') | year(TIMESTAMP '2020-01-01 00:00:00')
            hex(X'0aff') | hex(X'0AFF')
            datediff(current_date, s) | datediff(current_date(), s)
            cast(cast(x AS STRING) AS INT) | CAST(CAST(x AS STRING) AS INT)
            date(s) + x | date_add(s, x)
            date(s) - INTERVAL 1 DAY | date_add(s, (- extractansiintervaldays(INTERVAL '1' DAY)))
            INTERVAL 1 HOUR + timestamp(s) | s + INTERVAL '01' HOUR
            x * INTERVAL 1 YEAR | (INTERVAL '1' YEAR * x)
            to_char(date(s), 'y') | date_format(s, y)
            struct(x)['x'] + map(s, x).a | (struct(x).x + map(s, x)[a])
            (x, s) | named_struct(x, x, s, s)
            x << 1 | (x << 1)
            shiftleft(x, 1) | shiftleft(x, 1)
            NOT x IS NULL | (NOT (x IS NULL))
            x > 0 IS NOT UNKNOWN | ((x > 0) IS NOT NULL)
            position('a' IN s) | locate(a, s, 1)
            s LIKE 'a' ESCAPE '#' | s LIKE a ESCAPE '#'
            (SELECT max(id) FROM range(3) WHERE id = x) | scalarsubquery(x)
            x IN (SELECT id FROM range(3) WHERE id < x) | (x IN (listquery(x)))
            exists(array(x), v -> isnull(v)) | exists(array(x), lambdafunction((namedlambdavariable() IS NULL), namedlambdavariable()))
            mode(x, true) | mode() WITHIN GROUP (ORDER BY x DESC)
            sum(x) OVER (PARTITION BY round(x)) | sum(x) OVER (PARTITION BY round(x, 0) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
            first(x, true) | first(x)
            percentile(DISTINCT x, 0.5) FILTER (WHERE x > 0) | percentile(DISTINCT x, 0.5, 1) FILTER (WHERE (x > 0))
            percentile_cont(0.5) WITHIN GROUP (ORDER BY x) | percentile_cont(0.5) WITHIN GROUP (ORDER BY x)
            lag(x) OVER (ORDER BY s) | lag(x, 1, NULL) OVER (ORDER BY s ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING)
            """)
    void anItemWithoutAnAlias(String item, String name) {
        try (Session session =
                Session.builder().config("time_zone", "Asia/Tokyo").build()) {
            DataFrame rows = session.sql("SELECT " + item + " FROM VALUES (1, 'a') t(x, s)");
            assertThat(rows.columns()).containsExactly(name);
            assertThat(session.sql(rows.toSql()).columns()).containsExactly(name);
        }
    }
}
