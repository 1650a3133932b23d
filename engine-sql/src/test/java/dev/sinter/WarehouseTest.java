package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables in {@code spark.sql.warehouse.dir}. */
class WarehouseTest {
    @TempDir
    Path warehouse;

    private Session.Builder builder() {
        return Session.builder().config("spark.sql.warehouse.dir", warehouse.toString());
    }

    private List<String> folders() throws IOException {
        return Disk.entries(warehouse).stream().map(Disk::name).toList();
    }

    @Test
    void tablesThatNameAFormatAreWrittenThereAndDroppedWithTheirFiles() throws IOException {
        try (Session session = builder().build()) {
            session.sql("CREATE SCHEMA s");
            session.sql("CREATE TABLE s.Lines (id INT) USING csv");
            session.sql("INSERT INTO s.lines VALUES (1)");
            session.sql("CREATE TABLE in_memory AS SELECT 1 AS id");
            session.sql("CREATE TABLE hive STORED AS PARQUET AS SELECT 1 AS id");
            session.range(3).write().saveAsTable("saved");
            session.range(2).write().mode("overwrite").saveAsTable("saved");
            session.range(2).write().mode("append").saveAsTable("saved");
            assertThat(folders()).containsExactly("hive", "s.db", "saved");
            assertThat(warehouse.resolve("s.db/lines")).isDirectoryContaining("glob:**.csv");
            assertThat(session.read()
                            .parquet(warehouse.resolve("saved").toString())
                            .count())
                    .isEqualTo(4);
            assertThat(session.sql("DESCRIBE EXTENDED saved").collectAsList().toString())
                    .contains("[Type,MANAGED");
            assertThat(session.sql("SHOW CREATE TABLE saved").first().getString(0))
                    .doesNotContain("LOCATION");

            session.sql("TRUNCATE TABLE saved");
            assertThat(session.table("saved").count()).isZero();
            session.sql("DROP TABLE saved");
            session.sql("DROP SCHEMA s CASCADE");
            session.sql("CREATE OR REPLACE TABLE hive AS SELECT * FROM hive");
            assertThat(folders()).containsExactly("s.db");
            assertThat(warehouse.resolve("s.db")).isEmptyDirectory();
        }
    }

    @Test
    void anOverwriteAddsAVersionToTheDeltaTableOfAnEarlierRun() {
        try (Session session = builder().build()) {
            session.range(2).write().format("delta").saveAsTable("boats");
        }
        try (Session session = builder().build()) {
            assertThatThrownBy(() -> session.range(3).write().format("delta").saveAsTable("boats"))
                    .hasMessageContaining("already exists");
            assertThatThrownBy(() -> session.range(3).write().mode("overwrite").saveAsTable("boats"))
                    .hasMessageContaining("already exists");
            session.range(3).write().format("delta").mode("overwrite").saveAsTable("boats");
            assertThat(session.table("boats").count()).isEqualTo(3);
            assertThat(session.sql("SELECT * FROM boats VERSION AS OF 0").count())
                    .isEqualTo(2);
        }
    }

    @Test
    void noTableTakesOverOrDeletesFilesThatAreNotItsOwn() throws IOException {
        try (Session session = builder().build()) {
            session.sql("CREATE TABLE t USING parquet AS SELECT 1 AS id");
        }
        try (Session session = builder().build()) {
            assertThatThrownBy(() -> session.range(1).write().mode("overwrite").saveAsTable("t"))
                    .hasMessageContainingAll("42710", warehouse.resolve("t").toString());
            assertThatThrownBy(() -> session.sql("CREATE TABLE `../u` (id INT) USING csv"))
                    .hasMessageContaining("42602");
            session.sql("CREATE TABLE t USING parquet LOCATION '" + warehouse.resolve("t") + "'");
            session.sql("CREATE TABLE moved (id INT) USING parquet");
            session.sql("ALTER TABLE moved SET LOCATION '" + warehouse.resolve("t") + "'");
            session.sql("DROP TABLE t");
            session.sql("DROP TABLE moved");
            assertThat(folders()).containsExactly("t");
        }
    }

    @Test
    void aRenamedOrReplacedTableKeepsItsFilesApart() throws IOException {
        try (Session session = builder().build()) {
            session.sql("CREATE TABLE t USING parquet AS SELECT 1 AS id");
            session.sql("ALTER TABLE t RENAME TO old");
            session.sql("CREATE TABLE t USING parquet AS SELECT 2 AS id");
            session.sql("CREATE OR REPLACE TABLE t USING json AS SELECT id + 1 AS id FROM t");
            assertThat(session.sql("SELECT * FROM old, t").collectAsList()).containsExactly(RowFactory.create(1, 3));
            session.sql("CREATE OR REPLACE TABLE old (id INT) USING parquet");
            assertThat(session.table("old").count()).isZero();
            assertThat(folders()).containsExactly("t-3");
        }
    }

    @Test
    void aDeltaTableThereIsDroppedWithItsLog() throws IOException {
        try (Session session = builder().build()) {
            session.sql("CREATE TABLE t (id BIGINT) USING delta");
            session.range(3).write().format("delta").mode("overwrite").saveAsTable("t");
            session.sql("DELETE FROM t WHERE id = 0");
            assertThat(session.read()
                            .format("delta")
                            .load(warehouse.resolve("t").toString())
                            .count())
                    .isEqualTo(2);
            session.sql("DROP TABLE t");
            assertThat(folders()).isEmpty();
        }
    }

    @Test
    void aDatabaseRemembersWhichFilesAreTheWarehouses(@TempDir Path database) throws IOException {
        try (Session session = builder().database(database).build()) {
            session.sql("CREATE TABLE t USING parquet AS SELECT 1 AS id");
            session.sql("BEGIN");
            assertThatThrownBy(() -> session.sql("DROP TABLE t")).hasMessageContaining("25001");
        }
        try (Session session = Session.open(database)) {
            assertThat(session.table("t").count()).isOne();
            session.sql("DROP TABLE t");
            assertThat(folders()).isEmpty();
        }
    }
}
