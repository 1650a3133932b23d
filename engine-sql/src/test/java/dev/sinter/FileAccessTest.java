package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In the statements, {@code @} is a temporary folder, of which only {@code data} is allowed. */
class FileAccessTest {
    @TempDir
    Path root;

    private Path data;
    private Path secret;
    private Session session;

    @BeforeEach
    void makeFolders() throws IOException {
        data = Files.createDirectory(root.resolve("data"));
        secret = Files.createDirectory(root.resolve("data-secret"));
        Files.createDirectory(data.resolve("sub"));
        Files.createDirectory(secret.resolve("sub"));
        Files.writeString(data.resolve("sub/a.csv"), "open\n");
        Files.writeString(secret.resolve("a.csv"), "hidden\n");
        Files.createSymbolicLink(data.resolve("out"), secret);
        Files.createSymbolicLink(data.resolve("up"), Path.of(".."));
        Files.createSymbolicLink(data.resolve("in"), Path.of("sub"));
        Files.createSymbolicLink(data.resolve("loop"), Path.of("loop"));
        Files.createSymbolicLink(data.resolve("file.csv"), Path.of("../data-secret/a.csv"));
        Files.createSymbolicLink(data.resolve("dangling.csv"), secret.resolve("absent.csv"));
        session = Session.builder().restrictFilesTo(data).build();
    }

    @AfterEach
    void close() {
        session.close();
    }

    private List<String> rows(Session reader, String sql) {
        return reader.sql(sql.replace("@", root.toString())).collectAsList().stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }

    private String refused(Session reader, String sql) {
        SinterException failure = assertThrows(SinterException.class, () -> rows(reader, sql), sql);
        assertThat(failure.sqlState()).as(sql + ": " + failure).isEqualTo("42501");
        return failure.reason();
    }

    private List<Path> everything() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.sorted().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@/data/sub/a.csv",
                "@/data/sub",
                "@/data/in/a.csv",
                "@/data/../data/./sub/a.csv",
                "@/data/up/data/sub",
                "file:@/data/sub/%61.csv",
                "@/data/s*/*.csv",
                "@/data/{sub,absent}/a.csv",
                "@/data/sub/**"
            })
    void readsWithinTheFolder(String path) {
        assertThat(rows(session, "SELECT * FROM csv.`" + path + "`")).containsExactly("open");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@/data-secret/a.csv",
                "@/data-secret/absent.csv",
                "@",
                "@/data/../data-secret/a.csv",
                "@/data-secret/sub/../../data/sub/a.csv",
                "@/data-secret/absent/../../data/sub/a.csv",
                "@/data/absent/../out/a.csv",
                "@/data/out/a.csv",
                "@/data/out/../data-secret/a.csv",
                "@/data/up/data-secret",
                "@/data/file.csv",
                "@/data/dangling.csv",
                "@/data/loop/a.csv",
                "file://@/data-secret/a.csv",
                "file:@/data/%2e%2e%2fdata-secret/a.csv",
                "@/data*/a.csv",
                "@/{data,data-secret}/a.csv"
            })
    void refusesEveryUseOfAPathOutsideInTheSameWords(String path) throws IOException {
        List<Path> before = everything();
        String expected = refused(session, "SELECT * FROM csv.`@/nothing`");
        for (String sql : List.of(
                "SELECT * FROM csv.`#`",
                "SELECT * FROM '#'",
                "SELECT (SELECT count(*) FROM parquet.`#`)",
                "DESCRIBE SELECT * FROM json.`#`",
                "EXPLAIN SELECT * FROM text.`#`",
                "CREATE TABLE t (a STRING) USING csv LOCATION '#'",
                "CREATE TEMPORARY VIEW v USING csv OPTIONS (path '#', ignoreMissingFiles true, ignoreCorruptFiles true)",
                "CREATE TEMPORARY VIEW v USING csv OPTIONS (path '@/data/sub', basePath '#')",
                "CREATE TABLE t USING csv LOCATION '#' AS SELECT 1 AS a",
                "COPY (SELECT 1 AS a) TO '#' (FORMAT csv, OVERWRITE)",
                "COPY (SELECT 1 AS a) TO '#/new/deep.csv'",
                "INSERT OVERWRITE DIRECTORY '#' USING csv SELECT 1")) {
            assertThat(refused(session, sql.replace("#", path))).isEqualTo(expected);
        }
        assertThat(everything()).isEqualTo(before);
        assertThat(secret.resolve("a.csv")).hasContent("hidden");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@/data",
                "@/data/f*.csv",
                "@/data/d*.csv",
                "@/data/o*/a.csv",
                "@/data/o*/absent.csv",
                "@/data/**/a.csv",
                "@/data/{sub,out}/a.csv",
                "@/data/{sub,../data-secret}/a.csv",
                "@/data/{sub,../absent}/a.csv",
                "@/data/{sub,..}/*.csv",
                "@/data/s*/.{.,}/.{.,}/data-secret/a.csv"
            })
    void refusesFoldersAndGlobsThatLeadOutside(String path) {
        assertThat(refused(session, "SELECT * FROM csv.`" + path + "`")).doesNotContain("secret");
    }

    @Test
    void checksEachQueryAfresh() throws IOException {
        rows(session, "CREATE TABLE t USING csv LOCATION '@/data/sub'");
        Files.createSymbolicLink(data.resolve("sub/b.csv"), secret.resolve("a.csv"));
        refused(session, "SELECT * FROM t");
    }

    @Test
    void writesWithinTheFolderAndOverItWithoutStagingOutside() throws IOException {
        rows(session, "COPY (SELECT 7 AS a) TO '@/data/new/b.csv'");
        assertThat(rows(session, "SELECT * FROM '@/data/new/b.csv'")).containsExactly("7");
        Path only = Files.createDirectory(root.resolve("with, comma"));
        // A write that staged beside the folder would find this in its way.
        Files.createFile(root.resolve(".with, comma.sinter-write"));
        try (Session writer = Session.builder().restrictFilesTo(data, only).build()) {
            for (int value = 1; value <= 2; value++) {
                rows(writer, "INSERT OVERWRITE DIRECTORY '@/with, comma' USING csv SELECT " + value);
                assertThat(rows(writer, "SELECT * FROM csv.`@/with, comma`")).containsExactly("" + value);
            }
        }
    }

    @Test
    void followsNoLinkWhenStagingCommittingOrRecovering() throws IOException {
        String work = UUID.randomUUID().toString();
        try (DataOutputStream journal = new DataOutputStream(Files.newOutputStream(secret.resolve("journal")))) {
            journal.writeUTF(work);
            journal.writeInt(1);
            journal.writeBoolean(true);
            journal.writeUTF("a.csv");
        }
        Files.createSymbolicLink(data.resolve(".sub.sinter-write"), secret);
        rows(session, "CREATE TABLE t (a INT, k INT) USING csv PARTITIONED BY (k) LOCATION '@/data/t'");
        Files.createSymbolicLink(Files.createDirectory(data.resolve("t")).resolve("k=1"), secret);
        List<Path> before = everything();
        assertThat(rows(session, "SELECT * FROM csv.`@/data/sub`")).containsExactly("open");
        refused(session, "INSERT OVERWRITE DIRECTORY '@/data/sub' USING csv SELECT 1");
        assertThrows(SinterException.class, () -> rows(session, "INSERT INTO t VALUES (1, 1)"));
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void anAllowedFolderMayBeNamedThroughALink() {
        try (Session linked =
                Session.builder().restrictFilesTo(data.resolve("in")).build()) {
            assertThat(rows(linked, "SELECT * FROM csv.`@/data/in/a.csv`")).containsExactly("open");
            assertThat(rows(linked, "SELECT * FROM csv.`@/data/sub/a.csv`")).containsExactly("open");
            refused(linked, "SELECT * FROM csv.`@/data/in/..`");
        }
    }

    @Test
    void theRulesOfTheSessionThatRunsAStatementApply() {
        try (Session free = Session.create();
                Session confined = free.newSession()) {
            rows(free, "CREATE TABLE files USING csv LOCATION '@/data-secret/a.csv'");
            rows(free, "CREATE TABLE folder (a INT) USING csv LOCATION '@/data-secret/sub'");
            rows(free, "CREATE VIEW direct AS SELECT * FROM csv.`@/data-secret/a.csv`");
            rows(free, "CREATE VIEW indirect AS SELECT (SELECT max(_c0) FROM files) AS a");
            rows(free, "CREATE VIEW cached AS SELECT * FROM files");
            rows(free, "CACHE TABLE cached");
            rows(free, "CREATE TABLE copied AS SELECT * FROM files");
            rows(confined, "SET file_access = @/data");
            for (String name : List.of("files", "folder", "direct", "indirect", "cached")) {
                refused(confined, "SELECT count(*) FROM " + name);
                refused(confined, "EXPLAIN COST SELECT * FROM " + name);
                refused(confined, "CACHE TABLE " + name);
                refused(confined, "CREATE TABLE stolen AS SELECT * FROM " + name);
            }
            refused(confined, "REFRESH TABLE files");
            refused(confined, "INSERT INTO folder VALUES (1)");
            assertThat(rows(confined, "SELECT * FROM copied")).containsExactly("hidden");
            assertThat(rows(free, "SELECT * FROM files")).containsExactly("hidden");
        }
    }

    @Test
    void theJavaApiIsConfinedTooButMayParseItsOwnLines() throws IOException {
        try (Session none = Session.builder().restrictFilesTo().build();
                FileSystem zip = FileSystems.newFileSystem(data.resolve("a.zip"), Map.of("create", "true"))) {
            refused(none, "SELECT * FROM csv.`@/data/sub/a.csv`");
            for (Runnable use : List.<Runnable>of(
                    () -> none.read().csv(data.resolve("sub")),
                    () -> none.range(1).write().csv(data.resolve("new").toString()),
                    () -> session.read().csv(zip.getPath(data.toString())))) {
                assertThat(assertThrows(SinterException.class, use::run).sqlState())
                        .isEqualTo("42501");
            }
            Dataset<String> lines = none.createDataset(List.of("{\"a\": 1}"), String.class);
            assertThat(none.read().json(lines).count()).isEqualTo(1);
        }
    }
}
