package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What jobs that were written for Spark do with files, and the settings that let them go on doing it. */
class SparkHabitsTest {
    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private static List<String> texts(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(Row::toString).sorted().toList();
    }

    @Test
    void overwritesAnotherFormatsOutput() throws IOException {
        Files.createFile(folder.resolve(".gitkeep"));
        session.range(2).write().mode("overwrite").csv(folder);
        session.range(1).write().mode("overwrite").parquet(folder);
        assertThat(texts(session.read().parquet(folder))).containsExactly("[0]");
    }

    @Test
    void deletesOtherFilesOnlyWhenLossy() throws IOException {
        Path notes =
                Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("notes.txt"), "mine");
        DataFrameWriter<Row> writer = session.range(1).write().mode("overwrite");
        assertThatThrownBy(() -> writer.option("lossy_writes", true).csv(folder))
                .hasMessageContaining("set lossy_writes to true");
        assertThat(notes).exists();

        session.conf().set("lossy_writes", true);
        writer.csv(folder);
        assertThat(notes).doesNotExist();
        assertThat(texts(session.read().csv(folder))).containsExactly("[0]");
    }

    @Test
    void aLossyOverwriteSparesDeltaTables() {
        Path table = folder.resolve("table");
        session.range(1).write().format("delta").save(table);
        session.conf().set("lossy_writes", true);
        assertThatThrownBy(() -> session.range(1).write().mode("overwrite").csv(folder))
                .hasMessageContaining("Delta");
        assertThat(session.read().format("delta").load(table).count()).isOne();
    }

    @Test
    void aLossyWriteTrimsAndTakesEmptyPartitionValues() {
        session.conf().set("lossy_writes", true);
        Path out = folder.resolve("out");
        session.sql("SELECT * FROM VALUES (' a ', ''), ('b', NULL), ('c', 'x') AS t(v, k)")
                .write()
                .partitionBy("k")
                .csv(out);
        assertThat(texts(session.read().csv(out))).containsExactly("[a,null]", "[b,null]", "[c,x]");
    }

    @Test
    void writesColumnsOfBareNullsToParquet() {
        session.range(2)
                .selectExpr("id", "NULL AS n", "array(NULL) AS a")
                .write()
                .mode("append")
                .parquet(folder);
        DataFrame back = session.read().parquet(folder);
        assertThat(back.schema().sql()).isEqualTo("struct<id:bigint,n:void,a:array<void>>");
        assertThat(texts(back.selectExpr("id", "n", "size(a)"))).containsExactly("[0,null,1]", "[1,null,1]");
        assertThatThrownBy(() -> back.write().format("delta").save(folder.resolve("table")))
                .hasMessageContaining("0A000");
    }

    @Test
    void aViewOfACachedDatasetIsCached() {
        DataFrame rows = session.range(3).selectExpr("id + 1 AS next");
        rows.cache().createOrReplaceTempView("kept");
        assertThat(session.catalog().isCached("kept")).isTrue();
        session.catalog().uncacheTable("kept");
        assertThat(rows.storageLevel()).isEqualTo(StorageLevel.NONE);
    }

    @Test
    void aGivenSchemaKeepsItsComments() {
        session.sql("SELECT 1 AS k, 2 AS v")
                .write()
                .mode("append")
                .partitionBy("k")
                .json(folder);
        DataFrame rows = session.read().schema("k INT COMMENT 'key', v INT").json(folder);
        assertThat(rows.schema().toDDL()).isEqualTo("v INT,k INT COMMENT 'key'");
    }

    @Test
    void noopRunsTheQuery() {
        session.range(3).write().format("noop").mode("append").save();
        assertThatThrownBy(() -> session.range(3)
                        .selectExpr("1 / id")
                        .write()
                        .format("noop")
                        .save())
                .hasMessageContaining("22012");
    }

    @Test
    void readsTextWithASeparator() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "a\nb<><>c<d<>");
        assertThat(texts(session.read().option("lineSep", "<>").text(file))).containsExactly("[]", "[a\nb]", "[c<d]");
    }

    @Test
    void permissiveReadsReplaceBytesAndLeaveOutFolders() throws IOException {
        Path file = Files.write(folder.resolve("a.log"), new byte[] {'a', (byte) 0xE9, '\n', 'b'});
        Files.writeString(Files.createDirectory(folder.resolve("archive")).resolve("b.log"), "old");
        assertThatThrownBy(() -> session.read().text(file).collect()).hasMessageContaining("read_mode");
        assertThatThrownBy(() -> session.read().text(folder).collect()).hasMessageContaining("read_mode");

        session.conf().set("read_mode", "permissive");
        assertThat(texts(session.read().text(folder))).containsExactly("[a\uFFFD]", "[b]");
    }

    @Test
    void sparksKeyPassesOverCorruptFiles() throws IOException {
        session.range(1).write().mode("append").parquet(folder);
        Files.writeString(folder.resolve("broken.parquet"), "not Parquet at all");
        session.conf().set("spark.sql.files.ignoreCorruptFiles", true);
        assertThat(texts(session.read().parquet(folder))).containsExactly("[0]");
    }

    @Test
    void theLegacyPolicyTakesPlainPatternsWhereAMisfitFails() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "1/2/2020");
        session.conf().set("spark.sql.legacy.timeParserPolicy", "LEGACY");
        DataFrameReader reader =
                session.read().format("com.databricks.spark.csv").schema("d DATE");
        assertThat(texts(reader.option("dateFormat", "M/d/yyyy").load(file))).containsExactly("[2020-01-02]");
        assertThatThrownBy(() -> reader.option("mode", "permissive").load(file)).hasMessageContaining("0A000");
        assertThatThrownBy(() -> reader.option("mode", "failfast")
                        .option("dateFormat", "M/d/yy")
                        .load(file))
                .hasMessageContaining("0A000");
    }

    @Test
    void theSemanticHashIgnoresNames() {
        int hash = session.range(9).selectExpr("id + 1 AS a").semanticHash();
        assertThat(session.range(9).selectExpr("id + 1 AS b").semanticHash()).isEqualTo(hash);
        assertThat(session.range(9).selectExpr("id + 2 AS a").semanticHash()).isNotEqualTo(hash);
    }
}
