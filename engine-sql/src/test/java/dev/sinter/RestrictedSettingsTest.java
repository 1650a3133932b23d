package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.jdbc.SinterDataSource;
import dev.sinter.jdbc.SinterDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestrictedSettingsTest {
    private static volatile boolean loaded;

    @TempDir
    Path folder;

    /** Tells when it is initialized. */
    public static final class Canary {
        static {
            loaded = true;
        }

        private Canary() {}
    }

    private static String stateOf(Session session, String sql) {
        return assertThrows(SinterException.class, () -> session.sql(sql).collectAsList(), sql)
                .sqlState();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET threads = 9",
                "SET LOCK_SETTINGS = false",
                "SET `memory_limit` = 1TB",
                "SET spark.sql.session.timeZone = Asia/Tokyo",
                "SET TIME ZONE LOCAL",
                "SET TIME ZONE INTERVAL 1 HOUR",
                "SET spark.local.dir = elsewhere",
                "SET spark.sql.files.maxRecordsPerFile = 1",
                "RESET query_timeout",
                "RESET lock_settings",
                "RESET"
            })
    void lockedSettingsStay(String sql) {
        try (Session session =
                        Session.builder().lockSettings().config("threads", 1).build();
                Session child = session.newSession()) {
            Map<String, String> before = session.conf().getAll();
            for (Session each : List.of(session, child)) {
                assertThat(stateOf(each, sql)).isEqualTo("42501");
                assertThat(each.conf().getAll()).isEqualTo(before);
                assertThat(each.sql("SET threads").first().getString(1)).isEqualTo("1");
            }
        }
    }

    @Test
    void fileAccessOnlyNarrowsEvenWithoutTheLock() {
        try (Session session = Session.create()) {
            session.sql("SET file_access = " + folder);
            for (String sql : List.of(
                    "SET file_access = all",
                    "SET FILE_ACCESS = " + folder.resolve(".."),
                    "SET file_access = " + folder + "," + folder + "2",
                    "RESET file_access",
                    "SET temp_directory = " + folder,
                    "SET SPARK.LOCAL.DIR = " + folder)) {
                assertThat(stateOf(session, sql)).isEqualTo("42501");
            }
            session.sql("SET threads = 1");
            session.sql("RESET");
            assertThat(session.conf().get("file_access")).isEqualTo(folder.toString());
            session.conf().set("file_access", "none");
            session.conf().set("query_timeout", "9s");
            session.conf().set("lock_settings", true);
            try (Session child = session.newSession()) {
                assertThat(child.conf().getAll()).isEqualTo(session.conf().getAll());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a,", ",a", "a, ,b", "file:/a", "a\0"})
    void aFaultyListOfFoldersIsRefused(String value) {
        assertThat(assertThrows(SinterException.class, () -> Session.builder().config("file_access", value))
                        .sqlState())
                .isEqualTo("22023");
    }

    @Test
    void getOrCreateAppliesRestrictionsLastAndOnce() {
        Session.Builder strict =
                Session.builder().lockSettings().restrictFilesTo().appName("a").config("query_timeout", "7s");
        try (Session session = Session.builder().getOrCreate()) {
            assertThat(strict.getOrCreate()).isSameAs(session).isSameAs(strict.getOrCreate());
            assertThat(session.conf().getAll())
                    .containsEntry("query_timeout", "7s")
                    .containsEntry("file_access", "none");
            assertThrows(SinterException.class, Session.builder().config("file_access", "all")::getOrCreate);
        }
    }

    @Test
    void everyWayToAConnectionTakesBoth() throws SQLException {
        String url = "jdbc:sinter:lock_settings=true;file_access=" + folder.resolve("allowed");
        SinterDataSource bean = new SinterDataSource();
        bean.setFileAccess("none");
        bean.setLockSettings(true);
        try (Session session =
                        Session.builder().restrictFilesTo().lockSettings().build();
                Connection free = new SinterDriver().connect("jdbc:sinter:catalog=restricted", null);
                Statement setup = free.createStatement()) {
            setup.execute("CREATE TABLE t USING csv LOCATION '" + folder.resolve("t") + "' AS SELECT 1 AS a");
            bean.setCatalog("restricted");
            checkConfined(bean.getConnection(), "t");
            checkConfined(new SinterDriver().connect(url + ";catalog=restricted", null), "t");
            checkConfined(new SinterDriver().connect(url, null), "csv.`" + folder + "`");
            checkConfined(session.dataSource().getConnection(), "csv.`" + folder + "`");
        } finally {
            SinterDriver.dropCatalog("restricted");
        }
    }

    private static void checkConfined(Connection connection, String table) throws SQLException {
        try (connection;
                Statement statement = connection.createStatement()) {
            for (String sql : List.of("SET threads = 1", "SELECT * FROM " + table)) {
                assertThat(assertThrows(SQLException.class, () -> statement.execute(sql))
                                .getSQLState())
                        .isEqualTo("42501");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT reflect('#', 'toString')",
                "SELECT try_reflect('#', 'toString')",
                "SELECT java_method('#', 'toString')",
                "CREATE FUNCTION f AS '#'",
                "CREATE TEMPORARY FUNCTION f AS '#' USING JAR '@/a.jar'",
                "ADD JAR '@/a.jar'",
                "CREATE TEMPORARY VIEW v USING `#` OPTIONS (path '@')",
                "CREATE TABLE t USING `#` LOCATION '@/t' AS SELECT 1 AS a",
                "CREATE TABLE t (a INT) ROW FORMAT SERDE '#' LOCATION '@/t'",
                "CREATE TEMPORARY VIEW v USING jdbc OPTIONS (url 'jdbc:sinter:', driver '#', dbtable 'range(1)')",
                "CREATE TABLE t USING jdbc OPTIONS (url 'jdbc:sinter:', driver '#', dbtable 'range(1)')",
                "SELECT * FROM jdbc.`jdbc:sinter:`",
                "CREATE TEMPORARY VIEW v USING csv OPTIONS (path '@', encoding '#')",
                "COPY (SELECT 1 AS a) TO '@/a.csv' (compression '#')",
                "SELECT * FROM csv.`jar:file://@/a.zip!/a.csv`",
                "SELECT * FROM csv.`#://a`",
                "SELECT encode('a', '#')",
                "SELECT TRANSFORM (id) USING '#' FROM range(1)",
            })
    void sqlReachesNoClassDatabaseOrProperty(String sql) {
        try (Session session = Session.create()) {
            String text = sql.replace("#", Canary.class.getName()).replace("@", folder.toString());
            assertThat(stateOf(session, text)).doesNotStartWith("XX");
            assertThat(loaded).isFalse();
        }
    }

    @Test
    void variablesAreNotSubstituted() {
        try (Session session = Session.create()) {
            String text = "${system:java.home} ${env:PATH} ${java.home}";
            assertThat(session.sql("SELECT '" + text + "'").first().getString(0))
                    .isEqualTo(text);
        }
    }
}
