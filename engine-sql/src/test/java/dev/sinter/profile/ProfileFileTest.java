package dev.sinter.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.metrics.QueryMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileFileTest {
    private static final String FAILING = "SELECT 1 / (id - 5) FROM range(10)";

    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private static void fails(String state, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state));
    }

    @Test
    void createsTheFolderAndReplacesAnEarlierPage() throws IOException {
        Path file = folder.resolve("new/page.html");
        assertThat(session.range(7).filter("id > 2").profile(file).rows()).isEqualTo(4);
        assertThat(Files.readString(file)).contains("Filter", "4 rows");
        session.sql("SELECT 'é<' AS a").profile(file.toUri().toString());
        assertThat(Files.readString(file)).contains("SELECT 'é&lt;' AS a").endsWith("</html>\n");
        assertThat(folder.resolve("new").toFile().list()).containsExactly("page.html");
    }

    @Test
    void aFailedQueryLeavesTheFileAsItWas() throws IOException {
        Path file = Files.writeString(folder.resolve("page.html"), "earlier");
        fails("22012", () -> session.sql(FAILING).profile(file));
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("page.html");
    }

    @Test
    void aBadPathIsRefusedBeforeTheQueryRuns() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        Path inner = Files.createDirectory(folder.resolve("inner"));
        DataFrame query = session.sql(FAILING);
        fails("42K04", () -> query.profile(inner));
        fails("58030", () -> query.profile(file.resolve("page.html")));
        fails("42616", () -> query.profile(""));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "inner");
    }

    @Test
    void staysInTheFoldersThatTheSessionMayUse() throws IOException {
        Path allowed = Files.createDirectory(folder.resolve("allowed"));
        try (Session confined = Session.builder().restrictFilesTo(allowed).build()) {
            QueryMetrics metrics = confined.range(3).profile(allowed.resolve("page.html"));
            fails("42501", () -> confined.range(3).profile(allowed.resolve("../page.html")));
            fails("42501", () -> confined.writeProfile(metrics, folder.resolve("page.html")));
        }
        assertThat(folder.toFile().list()).containsExactly("allowed");
        assertThat(allowed.toFile().list()).containsExactly("page.html");
    }
}
