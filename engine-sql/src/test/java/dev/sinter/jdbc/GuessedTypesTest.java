package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.UDF1;
import dev.sinter.context.Cancellation;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import dev.sinter.session.StartedStatement;
import dev.sinter.types.DataTypes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement that guesses the types of a file gives what one gives that surveys it. */
class GuessedTypesTest {
    private static final int ROWS = 24_000;

    /** A row that no sample holds. */
    private static final int LATE = 17_001;

    private static final List<String> QUERIES = List.of(
            "SELECT sum(n), max(day), count(rare) FROM $",
            "SELECT count(*), max(id) FROM $",
            "SELECT typeof(n), typeof(day), typeof(rare) FROM $ LIMIT 1",
            "SELECT id, n, day FROM $",
            "FROM $ LIMIT 0",
            "SELECT max(n * 100000000) FROM $",
            "SELECT max(rare & 1) FROM $",
            "WITH unread AS (SELECT n & 1 FROM $) SELECT count(*) FROM $",
            "SELECT typeof(y) FROM $ AS t(x, y, z, u, v) LIMIT 1",
            "SELECT count(*) FROM $ a JOIN $ b ON a.id = b.n WHERE b.id < 99",
            "SELECT typeof(max(n)) FROM csv.`@`, (SELECT n FROM $ LIMIT 1)");

    @TempDir
    Path folder;

    private final SessionState session = new SessionState(Map.of());

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2,2025-01-02,,x",
                "1,3000000000,2025-01-02 03:04:05,7,x",
                "1,2.5,soon,,\"two\nlines\"",
                "1,many,2025-01-02,true,x",
                "1,2,2025-01-02",
                "1,2,2025-01-02,,\"open"
            })
    void queriesGiveWhatASurveyGives(String late) throws IOException {
        Path file = write(late);
        for (String query : QUERIES) {
            String sql = query.replace("$", "'" + file + "'").replace("@", file.toString());
            assertThat(guessed(sql)).as(sql).isEqualTo(surveyed(sql));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"n\": 2}",
                "{\"n\": 30000000000000000000, \"day\": \"2025-01-02 03:04:05\", \"rare\": 7}",
                "{\"n\": 2.5, \"day\": \"soon\", \"new\": [1], \"note\": {\"a\": 1}}",
                "{\"n\": \"many\", \"N\": 1}",
                "{\"n\": 2, \"note\": \"open}"
            })
    void jsonGivesWhatASurveyGives(String late) throws IOException {
        Path file = writeJson(late);
        for (String query : QUERIES) {
            String sql = query.replace("$", "'" + file + "'").replace("csv.`@`", "json.`" + file + "`");
            assertThat(guessed(sql)).as(sql).isEqualTo(surveyed(sql));
        }
    }

    @Test
    void everyClientSeesAKeyAndAFractionThatComeLate() throws IOException, SQLException {
        Path file = writeJson("{\"n\": 2.5, \"extra\": true}");
        String rows = "SELECT * FROM '" + file + "'";
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW v AS " + rows);
            statement.execute("CREATE TABLE t AS " + rows);
            statement.execute("INSERT INTO t " + rows);
            statement.execute("COPY (" + rows + ") TO '" + folder.resolve("copy.parquet") + "'");
            for (String sql : List.of(rows, "FROM v", "FROM t", "FROM '" + folder.resolve("copy.parquet") + "'")) {
                try (PreparedStatement prepared = connection.prepareStatement(sql + " WHERE n = ?")) {
                    prepared.setBigDecimal(1, new BigDecimal("2.5"));
                    ResultSet late = prepared.executeQuery();
                    assertThat(late.next() && late.getBoolean("extra")).as(sql).isTrue();
                }
                ResultSet all = statement.executeQuery(sql);
                assertThat(all.next()).isTrue();
                assertThat(all.getString("n")).as(sql).isEqualTo("0.0");
            }
        }
        try (Session user = Session.create()) {
            assertThat(user.read()
                            .file(file.toString())
                            .filter("extra AND n = 2.5")
                            .count())
                    .isEqualTo(1);
        }
    }

    @Test
    void noRowLeavesAFileWithALateFault() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.executeQuery("FROM '" + writeJson("{\"n\" 2}") + "'"))
                    .hasMessageContaining("line " + (LATE + 1));
            assertThatThrownBy(() -> statement.executeQuery("SELECT id FROM '" + write("1,2") + "'"))
                    .hasMessageContaining("line " + (LATE + 2));
        }
    }

    @Test
    void aLongResultNamesAFaultThatNoSurveyLooksFor() throws IOException {
        Path csv = writeLong("long.csv", i -> i == 0 ? "id,s" : i + (i == 299_000 ? ",caf\u00e9" : ",some words"));
        assertThat(guessed("FROM '" + csv + "'")).contains("22021Malformed CSV", "line 299001, column 2");
        Path json = writeLong(
                "long.json", i -> "{\"id\":" + i + (i == 299_000 ? ",\"s\":1" : "") + ",\"s\":\"some words\"}");
        assertThat(guessed("FROM '" + json + "'")).contains("22030Malformed JSON", "line 299001");
    }

    @Test
    void aLongResultGoesOnThroughAPartThatAloneWouldHaveOtherTypes() throws IOException {
        Map<Integer, String> rare = Map.of(200_000, "\"text\"", 299_000, "7");
        Path file = writeLong("long.json", i -> "{\"id\":" + i + ",\"rare\":" + rare.get(i) + ",\"s\":\"some words\"}");
        assertThat(guessed("FROM '" + file + "'")).contains("|299000|7|").endsWith("|299999|null|some words|");
    }

    @Test
    void aQueryHasRunByTheTimeItsTypesAreKnown() throws IOException {
        StartedStatement started = session.start("SELECT max(n) FROM '" + write("1,2.5,,,") + "'", new Cancellation());
        assertThat(started.rows()).isNotNull();
        assertThat(text(() -> RowCursor.open(session, started, new Cancellation())))
                .contains("decimal(3,1)", "29.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2,2025-01-02,,x", "1,2.5,2025-01-02 03:04:05,7,x"})
    void writesGiveWhatASurveyGives(String late) throws IOException {
        String rows = "SELECT * FROM '" + write(late) + "'";
        Path copy = folder.resolve("copy.parquet");
        run("CREATE TABLE whole AS " + rows);
        run("CREATE TABLE start AS " + rows + " LIMIT 3");
        run("INSERT INTO start " + rows + " LIMIT 3");
        run("COPY (" + rows + ") TO '" + copy + "'");
        assertThat(surveyed("FROM whole")).isEqualTo(surveyed(rows)).isEqualTo(surveyed("FROM '" + copy + "'"));
        assertThat(surveyed("FROM start LIMIT 3 OFFSET 3")).isEqualTo(surveyed(rows + " LIMIT 3"));
    }

    @Test
    void aWriteThatStopsEarlyCommitsNothingFromAMalformedFile() throws IOException {
        Path file = write("1,2");
        assertThatThrownBy(() -> run("COPY (FROM '" + file + "' LIMIT 1) TO '" + folder.resolve("copy.csv") + "'"))
                .hasMessageContaining("line " + (LATE + 2));
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).containsExactly(file);
        }
    }

    @Test
    void aViewNoticesThatAColumnWhichNobodyReadsHasChanged() throws IOException {
        run("CREATE VIEW v AS FROM '" + write("1,2,2025-01-02,,x") + "'");
        write("1,many,2025-01-02,,x");
        assertThat(guessed("SELECT count(*) FROM v")).contains("51024");
    }

    @Test
    void aUserFunctionSeesEachRowOnce() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        try (Session user = Session.create()) {
            user.udf().register("seen", (UDF1<Integer, Integer>) id -> calls.incrementAndGet(), DataTypes.IntegerType);
            user.sql("CREATE TABLE t AS SELECT seen(id), n FROM '" + write("1,2.5,,,") + "'");
        }
        assertThat(calls).hasValue(ROWS);
    }

    private Path write(String late) throws IOException {
        StringBuilder text = new StringBuilder("id,n,day,rare,note\n");
        for (int i = 0; i < ROWS; i++) {
            text.append(i == LATE ? late : i + "," + i % 30 + ",2025-01-0" + (1 + i % 9) + ",," + "word ".repeat(7));
            text.append('\n');
        }
        return Files.writeString(folder.resolve("rows.csv"), text);
    }

    private Path writeJson(String late) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < ROWS; i++) {
            String usual = "{\"id\": " + i + ", \"n\": " + i % 30 + ", \"day\": \"2025-01-0" + (1 + i % 9)
                    + "\", \"rare\": null, \"note\": \"" + "word ".repeat(7) + "\"}";
            text.append(i == LATE ? late : usual).append('\n');
        }
        return Files.writeString(folder.resolve("rows.jsonl"), text);
    }

    /** More rows than are held back, in Latin-1. */
    private Path writeLong(String name, IntFunction<String> line) throws IOException {
        return Files.write(
                folder.resolve(name), IntStream.range(0, 300_000).mapToObj(line).toList(), StandardCharsets.ISO_8859_1);
    }

    private void run(String sql) {
        session.run(sql, new Cancellation());
    }

    private String guessed(String sql) {
        Cancellation cancellation = new Cancellation();
        return text(() -> RowCursor.open(session, session.start(sql, cancellation), cancellation));
    }

    private String surveyed(String sql) {
        Cancellation cancellation = new Cancellation();
        return text(() -> RowCursor.open(session, session.run(sql, cancellation), cancellation));
    }

    /** The types and the rows, as far as they come, and the error if there is one. */
    private static String text(Supplier<RowCursor> query) {
        StringBuilder text = new StringBuilder();
        try (RowCursor rows = query.get()) {
            rows.schema().types().forEach(type -> text.append(type.sql()).append('|'));
            while (rows.next()) {
                for (int i = 0; i < rows.schema().size(); i++) {
                    text.append(rows.text(i)).append('|');
                }
            }
        } catch (SinterException e) {
            text.append(e.sqlState()).append(e.getMessage());
        }
        return text.toString();
    }
}
