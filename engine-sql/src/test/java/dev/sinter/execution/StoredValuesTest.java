package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ways in which a write saves memory or copying change no value. */
class StoredValuesTest {
    @Test
    void rowsThatArePackedEarlyComeBackTheSame() {
        String query = """
                SELECT id, if(id % 5 = 0, NULL, id % 7) AS n, id % 3 = 0 AS b, id / 8 AS d, float(id / 3) AS f,
                    if(id > 9000, id * 10000000000000000000BD, if(id % 2 = 0, NULL, id)) AS wide, NULL AS nothing,
                    if(id < 3000, NULL, string(id % 9)) AS coded, string(if(id < 9000, id % 4, id)) AS later_unique,
                    array(id) AS nested, date_from_unix_date(int(id)) AS day
                FROM range(0, 70000, 1, 1)""";
        try (Session session = Session.create()) {
            session.conf().set("spill_threshold", "1kb");
            session.sql("CREATE TABLE t AS " + query);
            assertThat(session.table("t").collectAsList())
                    .isEqualTo(session.sql(query).collectAsList());
        }
    }

    @Test
    void aDictionaryGrowsWhileAnOlderSnapshotIsRead() {
        try (Session session = Session.create()) {
            session.sql("CREATE TABLE t AS SELECT concat('s', id % 200) AS s FROM range(1000)");
            session.sql("INSERT INTO t VALUES ('first')");
            try (Stream<Row> before = session.sql("SELECT s FROM t").stream()) {
                var rows = before.iterator();
                long count = rows.hasNext() ? 0 : -1;
                for (int i = 0; i < 60; i++) {
                    session.sql("INSERT INTO t VALUES (?), ('s1')", "new" + i);
                    assertThat(session.sql("SELECT count_if(s = ?), count(DISTINCT s), min(s) FROM t", "new" + i)
                                    .first())
                            .hasToString("[1," + (202 + i) + ",first]");
                }
                for (; rows.hasNext(); count++) {
                    assertThat(rows.next().getString(0)).matches("s[0-9]+|first");
                }
                assertThat(count).isEqualTo(1001);
            }
        }
    }
}
