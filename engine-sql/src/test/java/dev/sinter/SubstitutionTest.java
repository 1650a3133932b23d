package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.tree.Origin;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubstitutionTest {
    @AutoClose
    private final Session session = Session.builder()
            .config("long", "1 +\n 2 +\n 3")
            .config("empty", "")
            .config("bad", "1 + nothing")
            .build();

    private SinterException failure(String sql) {
        return assertThrows(SinterException.class, () -> session.sql(sql).collect());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            SELECT ${long}, missing                # missing
            SELECT missing, ${long}                # missing
            SELECT ${empty}${empty}missing${empty} # missing
            SELECT ${long}, ${bad}, 1              # ${bad}
            SELECT ${long}, ${unset}               # ${unset}
            SELECT (${long}) / 0                   # (${long}) / 0
            SELECT ${long} FROM FROM               # FROM
            """)
    void anErrorPointsIntoTheTextAsWritten(String sql, String place) {
        Origin origin = Objects.requireNonNull(failure(sql).origin());
        assertThat(origin.sql()).isEqualTo(sql);
        assertThat(sql.substring(origin.start(), origin.end())).isEqualTo(place);
    }

    @Test
    void aValueMayReferToKeysThatAreSetLater() {
        session.conf().set("path", "${root}/t");
        assertThat(failure("SELECT '${path}'").reason()).contains("${root} is not set");
        session.conf().set("root", "/data");
        assertThat(session.sql("SELECT '${path}', :p", Map.of("p", "${path}")).first())
                .isEqualTo(RowFactory.create("/data/t", "${path}"));
    }

    @Test
    void refusesCirclesAndGrowthPastTheLimits() {
        session.conf().set("a", "${b}");
        session.conf().set("b", "${a}");
        assertThat(failure("SELECT ${a}").reason()).contains("a -> b -> a");
        session.conf().set("k0", "x");
        for (int i = 1; i <= 40; i++) {
            session.conf().set("k" + i, ("${k" + (i - 1) + "}").repeat(10));
        }
        assertThat(failure("SELECT '${k20}'").sqlState()).isEqualTo("54000");
        assertThat(failure("SELECT '${k40}'").sqlState()).isEqualTo("54001");
        assertThat(failure("SET big = ${k6}${k6}${k6}${k6}${k6}").sqlState()).isEqualTo("54000");
    }

    @Test
    void anotherSessionStartsWithOnlyTheBuildersKeys() {
        session.sql("SET later = 1");
        session.sql("DECLARE v = 1");
        try (Session other = session.newSession()) {
            assertThat(other.conf().getAll()).containsKeys("bad", "threads").doesNotContainKey("later");
            assertThat(assertThrows(SinterException.class, () -> other.sql("SELECT v"))
                            .sqlState())
                    .isEqualTo("42703");
        }
    }

    @Test
    void aDataFrameTakesVariablesAfterEvenItsDroppedColumns() {
        session.sql("DECLARE id, bound = 3");
        DataFrame doubled =
                session.range(10).selectExpr("id * 2${empty} AS twice").filter("id < bound${empty}");
        session.sql("SET VAR bound = 5");
        assertThat(doubled.count()).isEqualTo(3);
        assertThat(doubled.columns()).containsExactly("twice");
    }

    @Test
    void lockedSettingsLockEveryKey() {
        session.sql("SET hivevar:lock_settings = true");
        session.sql("SET lock_settings = true");
        for (String sql : new String[] {
            "SET x = 1", "SET hivevar:x = 1", "RESET bad", "EXECUTE IMMEDIATE 'SET lock_settings = false'"
        }) {
            assertThat(failure(sql).sqlState()).as(sql).isEqualTo("42501");
        }
    }

    @Test
    void everySettingIsDescribed() {
        DataFrame described = session.sql("SET -v");
        assertThat(described.columns()).containsExactly("key", "value", "meaning", "Since version");
        assertThat(described.collectAsList())
                .isNotEmpty()
                .allSatisfy(
                        row -> assertThat(row.getString(2)).as(row.getString(0)).endsWith("."));
    }
}
