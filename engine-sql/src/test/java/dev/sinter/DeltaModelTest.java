package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random statements leave a Delta table as they leave a table in memory, and each version stays what it was. */
class DeltaModelTest {
    private static final int STEPS = 30;
    private static final String DIGEST = "SELECT count(*), sum(hash(*)), count_if(id BETWEEN 500 AND 900) FROM ";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "PARTITIONED BY (p) TBLPROPERTIES ('delta.enableChangeDataFeed' = true)",
                "TBLPROPERTIES ('delta.enableDeletionVectors' = true, 'delta.checkpointPolicy' = 'v2')",
                "PARTITIONED BY (p) TBLPROPERTIES ('delta.enableDeletionVectors' = true, 'delta.columnMapping.mode' = 'id')"
            })
    void agreesWithMemory(String clauses) {
        Random random = new Random(clauses.length());
        try (Session session = Session.create()) {
            session.sql("CREATE TABLE model AS " + rows(0, 70_000));
            session.sql(
                    "CREATE TABLE t USING delta " + clauses + " LOCATION '" + directory.toUri() + "' AS TABLE model");
            List<String> versions = new ArrayList<>();
            List<Row> digests = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                String change = change(random);
                session.sql(change.replace("@", "model"));
                session.sql(change.replace("@", "t"));
                if (random.nextInt(6) == 0) {
                    session.sql(random.nextBoolean() ? "OPTIMIZE t" : "REORG TABLE t APPLY (PURGE)");
                }
                Row digest = session.sql(DIGEST + "model").first();
                assertThat(session.sql(DIGEST + "t").first()).as(change).isEqualTo(digest);
                versions.add(" VERSION AS OF "
                        + session.sql("DESCRIBE HISTORY t LIMIT 1").first().getLong(0));
                digests.add(digest);
            }
            for (int step = 0; step < STEPS; step += 7) {
                session.sql("RESTORE t" + versions.get(step));
                assertThat(session.sql(DIGEST + "t").first())
                        .as(versions.get(step))
                        .isEqualTo(digests.get(step));
            }
        }
    }

    private static String rows(int from, int count) {
        return "SELECT id, nullif(int(id % 3), 0) AS p, 'text ' || id % 50 AS s, struct(array(id) AS a) AS n FROM range("
                + from + ", " + (from + count) + ")";
    }

    private static String change(Random random) {
        int from = random.nextInt(70_000);
        int count = random.nextInt(1 << random.nextInt(15)) + 1;
        String some = "id BETWEEN " + from + " AND " + (from + count - 1);
        return switch (random.nextInt(6)) {
            case 0 -> "INSERT INTO @ " + rows(from, count);
            case 1 -> "DELETE FROM @ WHERE " + some;
            case 2 -> "UPDATE @ SET p = p + 1, n.a = array(0) WHERE " + some;
            case 3 -> "DELETE FROM @ WHERE s = 'text " + random.nextInt(50) + "' AND p IS NULL";
            case 4 -> "INSERT INTO @ REPLACE WHERE " + some + " " + rows(from, count / 2);
            default ->
                "MERGE INTO @ t USING (" + rows(from, count) + ") u ON t.id = u.id WHEN MATCHED AND t.p = 1 THEN DELETE"
                        + " WHEN MATCHED THEN UPDATE SET s = t.s || '!' WHEN NOT MATCHED THEN INSERT *";
        };
    }
}
