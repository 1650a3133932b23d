package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;

/** A join on disk holds few rows at a time when they are wide, on either side and however often they match. */
final class WideJoins {
    private WideJoins() {}

    public static void main(String[] arguments) {
        try (Session session = Session.create()) {
            check(session, rows(70, "id", "2000000"), rows(70, "id", "2000000"), 70, 280_000_000);
            check(session, rows(1, "id", "10"), rows(70, "id % 1", "2000000"), 70, 140_000_700);
            session.sql("SET spill_threshold = 64kb");
            check(session, rows(1, "id", "1000000"), rows(200, "id % 1", "1000"), 200, 200_200_000);
            String skewed = rows(20_000, "id % 1", "if(id < 70, 2000000, 10)");
            check(session, rows(1, "id", "10"), skewed, 20_000, 140_399_300);
        }
    }

    private static String rows(int count, String key, String width) {
        return "(SELECT %s AS k, rpad(string(id), %s, 'x') AS s FROM range(%d))".formatted(key, width, count);
    }

    private static void check(Session session, String streamed, String built, long rows, long bytes) {
        String query = "SELECT /*+ BROADCAST(b) */ count(*), sum(octet_length(a.s) + octet_length(b.s)) FROM "
                + streamed + " a LEFT JOIN " + built + " b ON a.k = b.k";
        Row result = session.sql(query).first();
        assertThat(result.getLong(0)).as(query).isEqualTo(rows);
        assertThat(result.getLong(1)).as(query).isEqualTo(bytes);
        assertThat(session.catalog().memoryUsage().working()).isZero();
    }
}
