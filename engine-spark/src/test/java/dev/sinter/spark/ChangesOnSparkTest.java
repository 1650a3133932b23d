package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesOnSparkTest {
    @Test
    void sinterChangesItsOwnTablesByRowsThatSparkComputes(@TempDir Path folder) {
        try (Session session = LocalSpark.session()) {
            String files = "parquet.`" + folder.resolve("source") + "`";
            session.range(2, 6).write().parquet(folder.resolve("source").toString());
            for (String place : List.of("", " USING delta LOCATION '" + folder.resolve("target") + "'")) {
                session.sql("CREATE OR REPLACE TABLE changed (k BIGINT, v INT)" + place);
                session.sql("INSERT INTO changed SELECT id, 0 FROM range(4)");
                session.sql("MERGE INTO changed USING " + files + " ON k = id WHEN MATCHED AND k = 2 THEN DELETE"
                        + " WHEN MATCHED THEN UPDATE SET v = 1 WHEN NOT MATCHED THEN INSERT VALUES (id, 2)");
                session.sql("UPDATE changed SET v = 3 WHERE k + 2 IN (SELECT min(id) FROM " + files + ")");
                session.sql("INSERT INTO changed REPLACE WHERE k > 4 SELECT max(id) + 1, 4 FROM " + files);
                assertThat(session.sql("SELECT * FROM changed ORDER BY k").collectAsList())
                        .hasToString("[[0,3], [1,0], [3,1], [4,2], [6,4]]");
            }
        }
    }

    @Test
    void sparksTablesAreRefusedByName() {
        LocalSpark.spark().sql("CREATE OR REPLACE TEMPORARY VIEW unchanged AS SELECT 1 AS k");
        try (Session session = LocalSpark.session()) {
            assertThatThrownBy(() -> session.sql("UPDATE unchanged SET k = 2"))
                    .hasMessageContaining("Not supported: UPDATE on `unchanged`");
        } finally {
            LocalSpark.spark().sql("DROP VIEW unchanged");
        }
    }
}
