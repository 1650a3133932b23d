package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.sinter.files.access.Locations;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of a folder count, on each kind of file system and while others write. */
class FolderReadsTest {
    private final Session session = Session.create();

    @TempDir
    Path root;

    @AfterEach
    void close() {
        session.close();
    }

    private static void create(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private long count(String glob) {
        return session.read().file(root + "/" + glob).count();
    }

    private static List<String> rows(DataFrame frame) {
        return frame.stream().map(Row::toString).sorted().toList();
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, Delta Lake",
        "_spark_metadata/0, Structured Streaming",
        ".hoodie/hoodie.properties, Hudi",
        "metadata/v1.metadata.json, Iceberg",
        "metadata/00001-5f2f8166-244c-4eae-ac36-384ecdec81fc.gz.metadata.json, Iceberg"
    })
    void aTableWithALogIsRefusedByName(String log, String format) throws IOException {
        Path table = root.resolve("lake/t");
        session.sql("SELECT 1 AS id, 2 AS k").write().partitionBy("k").parquet(table);
        create(table.resolve(log), "{\"version\": 1}");
        for (String path : List.of("lake", "lake/*", "lake/t", "lake/t/k=2", "lake/t/*/*.parquet", "**/*.parquet")) {
            if (!(path.equals("lake/t") && format.equals("Delta Lake"))) {
                assertThatThrownBy(() -> count(path)).as(path).hasMessageContainingAll("0A000", format);
            }
            assertThatThrownBy(() -> session.read().parquet(root + "/" + path))
                    .as(path)
                    .hasMessageContaining(format);
        }
        for (String mode : List.of("append", "overwrite")) {
            for (Path target : List.of(table, table.resolve("k=3"))) {
                assertThatThrownBy(() -> session.range(1).write().mode(mode).parquet(target))
                        .hasMessageContaining(format);
            }
        }
        assertThat(table.resolve("k=3")).doesNotExist();
        assertThat(session.read().text(table.resolve(log)).count()).isEqualTo(1);
    }

    @Test
    void anyOtherFolderNamedMetadataIsRead() throws IOException {
        create(root.resolve("lake/metadata/film.metadata.json"), "{\"a\": 1}");
        assertThat(count("lake")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "overwrite"})
    void anAncestorOrGlobSeesEachCommitWhole(String mode) {
        Runnable write = () -> session.sql("SELECT id, id AS k FROM range(8)")
                .write()
                .mode(mode)
                .partitionBy("k")
                .json(root.resolve("lake/eu/sales"));
        write.run();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 12; i++) {
                write.run();
            }
        });
        List<String> paths =
                List.of("lake", "lake/*", "lake/*/sales/*/*.json", "lake/**/*.json", "lake/*/*/{k=0,k=[1-7]}");
        for (int i = 0; !writer.isDone(); i++) {
            String path = paths.get(i % paths.size());
            try {
                long count = session.read()
                        .schema("id BIGINT")
                        .file(root + "/" + path)
                        .count();
                assertThat(count % 8).as(path).isZero();
                assertThat(count).as(path).isPositive();
            } catch (SinterException e) {
                assertThat(mode).as("%s", e).isEqualTo("overwrite");
                assertThat(e).hasMessageContainingAll("58030", "part-");
            }
        }
        writer.join();
    }

    /** An append of two files that was killed after the first, in the journal's lasting format. */
    @ParameterizedTest
    @ValueSource(strings = {"lake", "lake/*", "lake/sales/*.json", "*/sales/*.json", "*/sales/b.json*"})
    void andTakesBackOneThatWasInterrupted(String path) throws IOException {
        String id = UUID.randomUUID().toString();
        Path area = root.resolve("lake/.sales.sinter-write");
        create(root.resolve("lake/sales/b.json.json"), "{\"a\": 1}");
        create(root.resolve("lake/sales/b.json"), "{\"a\": 2}");
        create(area.resolve(id).resolve("new/c.json"), "{\"a\": 3}");
        try (DataOutputStream journal = new DataOutputStream(Files.newOutputStream(area.resolve("journal")))) {
            journal.writeUTF(id);
            journal.writeInt(2);
            for (String name : List.of("b.json", "c.json")) {
                journal.writeBoolean(true);
                journal.writeUTF(name);
            }
        }
        assertThat(rows(session.read().file(root + "/" + path))).containsExactly("[1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "json", "csv"})
    void aFileWithoutBytesHasNoRows(String format) throws IOException {
        session.range(3).write().format(format).save(root.resolve("t"));
        for (String name : List.of("a." + format, "a." + format + ".gz", "done.txt")) {
            create(root.resolve("t").resolve(name), "");
        }
        assertThat(session.read().format(format).load(root.resolve("t")).count())
                .isEqualTo(3);
        assertThat(session.read().format(format).load(root + "/t/*").count()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void valuesThatADiskDoesNotTellApartStayApart(boolean windows) throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(windows ? Configuration.windows() : Configuration.osX())) {
            Path table = disk.getPath("t").toAbsolutePath();
            List<String> values = List.of("us", "US", "Us", "\u00e9", "e\u0301", "a.", "US");
            for (String value : values) {
                session.sql("SELECT 1 AS n, ? AS k, 'x' AS j", value)
                        .write()
                        .mode("append")
                        .partitionBy("k", "j")
                        .json(table);
            }
            DataFrame all = session.read().json(table);
            assertThat(all.stream().map(row -> row.getString(1))).containsExactlyInAnyOrderElementsOf(values);

            session.sql("SELECT 2 AS n, * FROM VALUES ('US', 'x'), ('uS', 'x'), ('uS', 'X') t(k, j)")
                    .write()
                    .mode("overwrite")
                    .option("partitionOverwriteMode", "dynamic")
                    .partitionBy("k", "j")
                    .json(table);
            assertThat(rows(all.where("lower(k) = 'us'")))
                    .containsExactly("[1,Us,x]", "[1,us,x]", "[2,US,x]", "[2,uS,X]", "[2,uS,x]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "OPTIONS (timeZone 'America/Lima')"})
    void aTimeInAFoldersNameIsWrittenInTheZoneThatTheTableReads(String options) {
        session.conf().set("time_zone", "UTC");
        session.sql("CREATE TABLE t (n INT, at TIMESTAMP) USING json " + options + " PARTITIONED BY (at) LOCATION '"
                + root.resolve("t").toUri() + "'");
        session.conf().set("time_zone", "Asia/Tokyo");
        session.sql("INSERT INTO t VALUES (1, timestamp_seconds(1700000000))");
        assertThat(rows(session.sql("SELECT unix_seconds(at) FROM t"))).containsExactly("[1700000000]");
    }

    @Test
    void globsMatchOnWindows() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.windows())) {
            for (String name : List.of("x/a1.json", "x/b2.json", "y/a3.json", "y/z/a4.json")) {
                create(disk.getPath("C:/in/" + name), "{\"a\": 1}");
            }
            Map.of("C:\\in\\*\\a?.json", 2L, "C:/in/**/*.json", 4L, "C:\\in\\{x,y\\z}\\[ab]*", 3L, "C:\\in\\x", 2L)
                    .forEach((glob, count) -> assertThat(session.read()
                                    .json(disk.getPath(Locations.withWildcards(glob, disk)))
                                    .count())
                            .as(glob)
                            .isEqualTo(count));
            assertThatThrownBy(() -> session.read().json(disk.getPath(Locations.withWildcards("C:\\in\\*.csv", disk))))
                    .hasMessageContaining("C:\\in\\*.csv: no file");

            Path fresh = disk.getPath("C:\\out");
            session.range(2).write().json(fresh);
            assertThat(session.read().json(fresh).count()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void largeFilesAreReadFromAZip(String format) throws IOException {
        Path plain = root.resolve("t." + format);
        session.sql("COPY (SELECT id, md5(string(id)) AS s FROM range(100000)) TO '" + plain.toUri() + "'");
        assertThat(Files.size(plain)).isGreaterThan(2 << 20);
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("t.zip"), Map.of("create", "true"))) {
            Files.copy(plain, zip.getPath("t." + format));
        }
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("t.zip"))) {
            assertThat(rows(session.read().file(zip.getPath("t." + format)).selectExpr("count(*)", "sum(hash(id, s))")))
                    .isEqualTo(rows(session.read().file(plain).selectExpr("count(*)", "sum(hash(id, s))")));
        }
    }
}
