package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.session.SessionState;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The session that a server makes for a client. */
class GuestSessionTest {
    private final Session host = Session.create();
    private final Session guest = Internals.newRemoteSession(host);

    @AfterEach
    void close() {
        guest.close();
        host.close();
    }

    private static String value(Session session, String query) {
        return String.valueOf(session.sql(query).first().get(0));
    }

    @Test
    void seesTheHostsViewsAsTheyAreAtTheTime() {
        long version = Internals.state(guest).catalog().version();
        host.sql("CREATE TEMP VIEW v AS SELECT 1");
        assertThat(Internals.state(guest).catalog().version()).isGreaterThan(version);
        assertThat(value(guest, "SELECT * FROM v")).isEqualTo("1");
        assertThat(guest.sql("SHOW VIEWS").count()).isOne();
        assertThat(guest.sql("DESCRIBE v").count()).isOne();
        assertThat(guest.sql("SHOW COLUMNS IN v").count()).isOne();

        host.sql("CREATE OR REPLACE TEMP VIEW v AS SELECT 2");
        assertThat(value(guest, "SELECT * FROM v")).isEqualTo("2");
        host.sql("DROP VIEW v");
        assertThat(guest.catalog().tableExists("v")).isFalse();
    }

    @Test
    void hidesTheHostsViewsAndFunctionsWithItsOwn() {
        host.sql("CREATE TEMP VIEW v AS SELECT 1L AS a");
        host.sql("CREATE TEMP FUNCTION f(a BIGINT) RETURN a + 10");
        host.udf().register("g", (LongUnaryOperator) a -> a + 100);
        String query = "SELECT g(f(a)) FROM v";
        assertThat(value(guest, query)).isEqualTo("111");

        guest.sql("CREATE TEMP VIEW v AS SELECT 2L AS a");
        guest.sql("CREATE OR REPLACE TEMP FUNCTION f(a BIGINT) RETURN a + 20");
        guest.udf().register("g", (LongUnaryOperator) a -> a + 200);
        assertThat(value(guest, query)).isEqualTo("222");
        assertThat(value(host, query)).isEqualTo("111");
        assertThat(guest.sql("SHOW VIEWS").count()).isOne();

        guest.sql("DROP VIEW v");
        guest.sql("DROP TEMPORARY FUNCTION f");
        guest.sql("DROP TEMPORARY FUNCTION g");
        assertThat(value(guest, query)).isEqualTo("111");

        guest.sql("CREATE OR REPLACE TEMP FUNCTION g(a BIGINT) RETURN a + 300");
        assertThat(value(guest, query)).isEqualTo("311");
    }

    @Test
    void cannotChangeWhatIsTheHosts() {
        host.sql("CREATE TEMP TABLE t AS SELECT 1 AS a");
        host.sql("CACHE TABLE v AS SELECT 1 AS a");
        host.sql("CREATE TEMP FUNCTION f() RETURN 1");
        host.udf().register("g", (LongUnaryOperator) a -> a);
        for (String change : List.of(
                "DROP VIEW v",
                "DROP TABLE IF EXISTS t",
                "ALTER VIEW v RENAME TO w",
                "ALTER VIEW v AS SELECT 2",
                "ALTER TABLE t ADD COLUMN b INT",
                "INSERT INTO t VALUES (2)",
                "UPDATE t SET a = 2",
                "DELETE FROM t",
                "TRUNCATE TABLE t",
                "CACHE TABLE t",
                "DROP TEMPORARY FUNCTION f",
                "DROP TEMPORARY FUNCTION g")) {
            assertThatThrownBy(() -> guest.sql(change), change).hasMessageContaining("42501");
        }
        assertThat(guest.catalog().dropTempView("v")).isFalse();
        guest.sql("UNCACHE TABLE v");
        guest.sql("CLEAR CACHE");
        guest.sql("CREATE OR REPLACE TEMP VIEW t AS SELECT 2");
        guest.close();

        assertThat(host.catalog().isCached("v")).isTrue();
        assertThat(value(host, "SELECT g(sum(t.a + v.a) + f()) FROM t, v")).isEqualTo("3");
    }

    @Test
    void startsWithTheHostsPresentSettingsAndFollowsItsRestrictions() {
        host.sql("SET threads = 5");
        try (Session later = Internals.newRemoteSession(host)) {
            assertThat(later.conf().get("threads")).isEqualTo("5");
        }
        host.sql("SET file_access = none");
        Internals.state(guest).within(new Cancellation(), () -> guest.sql("RESET"));
        assertThat(guest.conf().get("file_access")).isEqualTo("none");
    }

    @Test
    void aRequestStopsTheStatementsOfItsThread() {
        SessionState state = Internals.state(guest);
        Cancellation request = new Cancellation();
        request.cancel();
        assertThatThrownBy(() -> state.within(request, () -> guest.range(10).collectAsList()))
                .hasMessageContaining("57014");
        assertThat(guest.range(10).count()).isEqualTo(10);
    }
}
