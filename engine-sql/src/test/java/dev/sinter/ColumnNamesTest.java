package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each name is the one that Spark gives. */
class ColumnNamesTest {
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
