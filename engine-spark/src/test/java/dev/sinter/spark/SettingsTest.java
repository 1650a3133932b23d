package dev.sinter.spark;

import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void answersDoNotDependOnTheApplicationsSession() {
        SparkSession spark = LocalSpark.spark().newSession();
        spark.conf().set("spark.sql.ansi.enabled", false);
        spark.conf().set("spark.sql.session.timeZone", "America/Lima");
        spark.conf().set("spark.sql.parser.escapedStringLiterals", true);
        spark.conf().set("spark.sql.mapKeyDedupPolicy", "LAST_WIN");
        spark.udf().register("upper", (UDF1<String, String>) text -> "mine", DataTypes.StringType);
        var before = spark.conf().getAll();
        try (Session session =
                SparkSessions.builder(spark).config("time_zone", "Asia/Tokyo").build()) {
            assertThat(rows(
                            session,
                            "SELECT hour(timestamp_seconds(id)), upper('a' || id), length('\\n' || id) FROM range(1)"))
                    .containsExactly("[9,A0,2]");
            session.sql("SET TIME ZONE '+05:30'");
            assertThat(rows(session, "SELECT minute(timestamp_seconds(id)) FROM range(1)"))
                    .containsExactly("[30]");
            assertThat(failure(session, "SELECT 1 / id FROM range(1)").sqlState())
                    .isEqualTo("22012");
            assertThat(failure(session, "SELECT map(id, 1, id, 2) FROM range(1)")
                            .sqlState())
                    .isEqualTo("23505");
        }
        assertThat(spark.conf().getAll()).isEqualTo(before);
        assertThat(spark.sparkContext().getLocalProperty("spark.jobGroup.id")).isNull();
    }

    @Test
    void sparkFollowsTheSessionsModeAndPolicies() {
        try (Session session = SparkSessions.create(LocalSpark.spark().newSession())) {
            session.sql("CREATE TEMPORARY VIEW checked AS SELECT 1 / id AS q FROM range(1)");
            session.sql("SET spark.sql.ansi.enabled = false");
            session.sql("SET spark.sql.mapKeyDedupPolicy = LAST_WIN");
            session.sql("SET spark.sql.legacy.timeParserPolicy = LEGACY");
            assertThat(
                            rows(
                                    session,
                                    "SELECT 1 / id, 1.5 % id, int(id) - 1 - 2147483647 - 1, int('x' || id), coalesce(id, 'a'), size(if(id = 0, NULL, array(1))), map(id, 1, id, 2)[0], day(to_date('1/2/202' || id, 'MM/dd/yyyy')) FROM range(1)"))
                    .containsExactly("[null,null,2147483647,null,0,-1,2,2]");
            assertThat(rows(session, "SELECT sum(id + 9223372036854775806) FROM range(2)"))
                    .containsExactly("[-3]");
            assertThat(failure(session, "SELECT * FROM checked").sqlState()).isEqualTo("0A000");
        }
    }

    @Test
    void variablesReachSparkAsValues() {
        try (Session session = SparkSessions.create(LocalSpark.spark().newSession())) {
            session.sql("SET n = 4");
            session.sql("DECLARE top BIGINT");
            session.sql("SET VAR top = (SELECT max(id) FROM range(${n}))");
            assertThat(rows(session, "EXECUTE IMMEDIATE 'SELECT id, ? FROM range(9) WHERE id = top' USING '$\\{n}'"))
                    .containsExactly("[3,${n}]");
        }
    }

    @Test
    void tuningComesFromSparksSessionAndThenFromSinters() {
        SparkSession spark = LocalSpark.spark().newSession();
        spark.conf().set("spark.sql.shuffle.partitions", 3);
        try (Session session = SparkSessions.create(spark);
                JobLog log = new JobLog()) {
            rows(session.range(1));
            session.sql("SET spark.sql.shuffle.partitions = 5");
            rows(session.range(1));
            session.sql("RESET");
            rows(session.range(1));
            assertThat(log.jobs())
                    .extracting(job -> job.getProperty("spark.sql.shuffle.partitions"))
                    .containsExactly("3", "5", "3");
            session.sql("SET spark.sql.shuffle.partitions = many");
            assertThat(failure(session, "SELECT * FROM range(1)").sqlState()).isEqualTo("22023");
        }
    }

    @Test
    void concurrentSessionsKeepTheirOwnSettings() {
        try (Session first = LocalSpark.session()) {
            List<CompletableFuture<List<String>>> hours = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                Session session = first.newSession();
                session.conf().set("time_zone", "+0" + i + ":00");
                hours.add(CompletableFuture.supplyAsync(
                        () -> {
                            try (session) {
                                return rows(session, "SELECT hour(timestamp_seconds(id)) FROM range(1)");
                            }
                        },
                        work -> new Thread(work).start()));
            }
            assertThat(hours).flatExtracting(CompletableFuture::join).containsExactly("[0]", "[1]", "[2]", "[3]");
        }
    }

    @Test
    void getOrCreateNeverGivesALocalSessionForSpark() {
        try (Session local = Session.builder().getOrCreate();
                Session remote = LocalSpark.builder().getOrCreate()) {
            assertThat(remote).isNotSameAs(local).isSameAs(LocalSpark.builder().getOrCreate());
        }
    }
}
