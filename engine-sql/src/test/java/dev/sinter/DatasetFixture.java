package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A session, two small tables, and ways to look at a result. */
abstract class DatasetFixture {
    final Session session =
            Session.builder().config("threads", 3).config("codegen", "strict").build();
    final DataFrame people = values("(1, 'ann', 10), (2, 'bob', 10), (3, 'cy', 20), (4, 'di', NULL) p(id, name, team)");
    final DataFrame teams = values("(10, 'red'), (30, 'blue') t(team, colour)");

    @AfterEach
    void close() {
        session.close();
    }

    final DataFrame values(String rows) {
        return session.sql("SELECT * FROM VALUES " + rows);
    }

    static String inOrder(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(Row::toString).collect(Collectors.joining(" "));
    }

    static String sorted(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(Row::toString).sorted().collect(Collectors.joining(" "));
    }

    static void assertFails(String sqlState, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        SinterException.class,
                        e -> assertThat(e.sqlState()).as(e.getMessage()).isEqualTo(sqlState));
    }

    static String printed(Runnable call) {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            call.run();
        } finally {
            System.setOut(original);
        }
        return bytes.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n");
    }
}
