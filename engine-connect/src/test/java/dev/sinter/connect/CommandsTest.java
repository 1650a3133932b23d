package dev.sinter.connect;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalog.Catalog;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Commands, reads and the catalog through Spark's JVM client, which decodes their results by name. */
class CommandsTest {
    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    private static List<String> texts(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(Row::toString).sorted().toList();
    }

    @Test
    void describesTheCatalog() throws AnalysisException {
        SparkSession spark = served.spark();
        Catalog catalog = spark.catalog();
        catalog.createDatabase("described", false);
        spark.sql(
                "CREATE TABLE described.t (a INT COMMENT 'first', k STRING) PARTITIONED BY (k) TBLPROPERTIES ('x' = 'y')");
        spark.sql("INSERT INTO described.t VALUES (1, 'p')");
        spark.sql("CREATE VIEW described.v AS FROM described.t");
        catalog.setCurrentDatabase("described");

        assertThat(catalog.currentDatabase()).isEqualTo("described");
        assertThat(catalog.listCatalogs().first().name()).isEqualTo("spark_catalog");
        assertThat(catalog.getDatabase("described").catalog()).isEqualTo("spark_catalog");
        assertThat(catalog.listTables().collectAsList())
                .extracting(table -> table.name() + " " + table.tableType())
                .containsExactly("t MANAGED", "v VIEW");
        assertThat(catalog.listViews().first().database()).isEqualTo("described");
        assertThat(catalog.listColumns("t").collectAsList())
                .extracting(column -> column.description() + " " + column.isPartition())
                .containsExactly("first false", "null true");
        assertThat(catalog.listPartitions("t").first().partition()).isEqualTo("k=p");
        assertThat(catalog.getTableProperties("t")).containsEntry("x", "y");
        assertThat(catalog.getCreateTableString("t", false)).startsWith("CREATE TABLE");
        assertThat(catalog.getFunction("abs").isTemporary()).isTrue();

        catalog.truncateTable("t");
        assertThat(spark.table("v").count()).isZero();
        catalog.setCurrentDatabase("default");
        catalog.dropDatabase("described", false, true);
        assertThat(catalog.tableExists("described", "t")).isFalse();
    }

    @Test
    void writesAndMerges() {
        SparkSession spark = served.spark();
        spark.sql("SELECT * FROM VALUES (1, 'a'), (2, 'b'), (3, 'c') AS t(id, v)")
                .writeTo("merged")
                .create();
        spark.sql("SELECT * FROM VALUES (1, 'A'), (4, 'D') AS t(id, v)")
                .as("s")
                .mergeInto("merged", expr("merged.id = s.id"))
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .whenNotMatchedBySource(expr("merged.id = 2"))
                .delete()
                .merge();
        assertThat(texts(spark.table("merged"))).containsExactly("[1,A]", "[3,c]", "[4,D]");
        assertThat(texts(spark.sql("SELECT v FROM merged WHERE id = :id", Map.<String, Object>of("id", 4))))
                .containsExactly("[D]");
        spark.sql("DROP TABLE merged");
    }

    @Test
    void aTransactionSpansCalls() {
        SparkSession spark = served.spark();
        spark.sql("CREATE TABLE spanned (id BIGINT)");
        spark.sql("BEGIN");
        spark.range(2).write().insertInto("spanned");
        assertThat(spark.sql("FROM spanned").collectAsList()).hasSize(2);
        assertThat(spark.table("spanned").count()).isEqualTo(2);
        assertThat(ServedSpark.session().table("spanned").count()).isZero();
        spark.sql("COMMIT");
        assertThat(ServedSpark.session().table("spanned").count()).isEqualTo(2);
        spark.sql("DROP TABLE spanned");
    }

    @Test
    void readsFilesAndStrings(@TempDir Path folder) {
        SparkSession spark = served.spark();
        spark.range(3)
                .withColumn("k", col("id").mod(2))
                .write()
                .mode("overwrite")
                .partitionBy("k")
                .json(folder.toString());
        Dataset<Row> odd = spark.read().json(folder.toUri().toString()).filter("k = 1");
        assertThat(texts(odd)).containsExactly("[1,1]");
        assertThat(odd.inputFiles()).hasSize(2);
        assertThat(odd.persist(StorageLevel.DISK_ONLY()).storageLevel()).isEqualTo(StorageLevel.DISK_ONLY());
        assertThat(odd.unpersist().storageLevel()).isEqualTo(StorageLevel.NONE());

        Dataset<String> lines = spark.createDataset(List.of("1;x"), Encoders.STRING());
        assertThat(texts(spark.read()
                        .schema("a INT, b STRING")
                        .option("sep", ";")
                        .csv(lines)))
                .containsExactly("[1,x]");
    }
}
