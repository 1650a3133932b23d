package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.parser.SqlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a folder of each format version, as a kill left it after {@code contents.sql}: with checkpoints, and with commits
 * that are only in the log. The folders are never written again. A new version gets one of its own from {@link #main}.
 */
class StoredFoldersTest {
    private static final Path STORED = Path.of("src/test/resources/databases");

    /** Run it in the module's folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("stored");
        try (Session session = Session.open(folder)) {
            SqlParser.splitScript(Files.readString(STORED.resolve("contents.sql")))
                    .forEach(session::sql);
            copy(folder, Files.createDirectory(STORED.resolve("version-" + StoredCatalog.VERSION)));
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }

    private static String rows(Session session, String query) {
        return session.sql(query).collectAsList().toString();
    }

    @Test
    void thePresentVersionHasAFolder() {
        assertThat(STORED.resolve("version-" + StoredCatalog.VERSION)).isDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void itOpensAndGoesOn(int version, @TempDir Path folder) throws IOException {
        copy(STORED.resolve("version-" + version), folder);
        for (int round = 0; round < 2; round++) {
            try (Session session = Session.builder()
                    .config("time_zone", "UTC")
                    .database(folder)
                    .build()) {
                assertThat(rows(session, "SHOW TABLES"))
                        .contains("lax", "loaded", "types")
                        .doesNotContain("gone");
                assertThat(rows(session, "SELECT count(*), min(label), sum(price) FROM shop.items WHERE id < 20"))
                        .isEqualTo("[[19,changed,199.50]]");
                assertThat(rows(session, "SELECT * FROM lax")).isEqualTo("[[null,54000]]");
                assertThat(rows(session, "SELECT * FROM shop.priced()")).isEqualTo("[[19]]");
                assertThat(rows(session, "SELECT sum(id), sum(length(text)) FROM loaded"))
                        .isEqualTo("[[780,8000000]]");
                assertThat(rows(session, "SELECT to_json(struct(*)), count(*) FROM types GROUP BY 1"))
                        .isEqualTo("""
                        [[{"flag":true,"tiny":1,"small":2,"big":3,"single":0.5,"twice":0.25,"wide":12345678901234567890.5,\
                        "text":"Zürich","bytes":"yv4=","day":"2024-02-29","instant":"2024-02-29T10:00:00.000Z",\
                        "clock":"2024-02-29T11:00:00.000","list":[1,null],"pairs":{"a":1},"nested":{"x":1},"loose":{"k":[1]}},2]]""");
                assertThatThrownBy(() -> session.sql("INSERT INTO shop.items VALUES (2, 'again', 1)"))
                        .hasMessageContaining("23505");
                session.sql("INSERT INTO shop.items (id, price) VALUES (?, 1)", 20 + round);
                assertThat(session.table("shop.items").where("label = 'none'").count())
                        .isEqualTo(round + 1);
            }
        }
    }
}
