package dev.sinter.spark;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.List;

/** Short ways to ask a session something. */
final class Answers {
    private Answers() {}

    static List<String> rows(Session session, String sql) {
        return rows(session.sql(sql));
    }

    static List<String> rows(DataFrame frame) {
        return frame.collectAsList().stream().map(Row::toString).toList();
    }

    static String explain(Session session, String sql) {
        return session.sql("EXPLAIN " + sql).first().getString(0);
    }

    static SinterException failure(Session session, String sql) {
        return failure(() -> rows(session, sql));
    }

    static SinterException failure(Runnable work) {
        try {
            work.run();
        } catch (SinterException e) {
            return e;
        }
        throw new AssertionError("Nothing failed");
    }
}
