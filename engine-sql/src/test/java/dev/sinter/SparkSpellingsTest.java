package dev.sinter;

import static dev.sinter.Failures.fails;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.desc;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.max;
import static dev.sinter.Functions.struct;
import static dev.sinter.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.DataTypes;
import dev.sinter.types.Metadata;
import dev.sinter.types.MetadataBuilder;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls that programs for Spark make beside their queries, and the Dataset's rarer steps. */
class SparkSpellingsTest {
    @TempDir
    Path folder;

    private final Session session =
            Session.builder().config("time_zone", "UTC").config("threads", 2).build();

    @AfterEach
    void close() {
        session.close();
    }

    private DataFrame sales() {
        return session.sql("SELECT * FROM VALUES ('Oslo', 1, 5), ('Oslo', 2, 7), ('Lima', 1, 3) t(city, day, sold)");
    }

    @Test
    void rowsHaveSparksJson() {
        session.conf().set("time_zone", "Asia/Tokyo");
        assertThat(session.sql(
                                "SELECT 1.1F b, TIMESTAMP '2020-01-02 03:04:00' d, map(1, 'x') m, named_struct('a', double('NaN')) s")
                        .first()
                        .json())
                .isEqualTo(
                        "{'b':1.100000023841858,'d':'2020-01-02 03:04:00','m':[{'key':1,'value':'x'}],'s':{'a':'NaN'}}"
                                .replace('\'', '"'));
        Row row = new GenericRowWithSchema(
                new Object[] {new int[] {1, 2}, new GenericRow(new Object[] {"x"})},
                StructType.fromDDL("i array<int>, s struct<t: string>"));
        assertThat(row.prettyJson())
                .isEqualToNormalizingNewlines("{\n  \"i\" : [ 1, 2 ],\n  \"s\" : {\n    \"t\" : \"x\"\n  }\n}");
        assertThat(session.createDataFrame(List.of(row), row.schema()).first()).isEqualTo(row);
        fails("42802", "0 values", () -> new GenericRowWithSchema(new Object[0], row.schema()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void functionsTakeManyArguments(String codegen) {
        session.conf().set("codegen", codegen);
        UDF7<Long, Long, Long, Long, Long, Long, String, String> seven =
                (a, b, c, d, e, f, g) -> g + (a + b + c + d + e) / f;
        session.udf().register("seven", seven, DataTypes.StringType);
        session.udf()
                .register(
                        "last22",
                        (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v) -> a + "" + v,
                        DataTypes.StringType);
        assertThat(session.sql("SELECT seven(id, 2, 3, 4, 5, 2, NULL), last22(" + "id, ".repeat(21)
                                + "'z') FROM range(1)")
                        .first())
                .hasToString("[null7,0z]");
        fails(
                "38000",
                "ArithmeticException",
                () -> session.sql("SELECT seven(1, 2, 3, 4, 5, 0, '')").first());
    }

    @Test
    void aFilterReadsAColumnThatWasDroppedBeforeDistinct() {
        DataFrame all = sales();
        assertThat(all.select("city").distinct().filter("sold > 4").collectAsList())
                .hasToString("[[Oslo]]");
        assertThat(all.drop("sold")
                        .dropDuplicates("city")
                        .where(all.col("sold").lt(4))
                        .filter("sold > 0")
                        .collectAsList())
                .hasToString("[[Lima,1]]");
        assertThat(all.select("city").distinct().orderBy(desc("sold")).collectAsList())
                .hasToString("[[Oslo], [Lima]]");
        assertThat(session.sql(all.select("city").distinct().filter("sold > 4").toSql())
                        .count())
                .isEqualTo(1);
        fails("42703", "sold", () -> all.groupBy("city").count().filter("sold > 4"));
    }

    @Test
    void columnsByPatternAndBySchema() {
        DataFrame all = sales();
        assertThat(all.select(all.colRegex("`(CITY)?+.+`")).columns()).containsExactly("day", "sold");
        assertThat(all.drop(all.colRegex("`.*y`")).columns()).containsExactly("sold");
        fails("22023", "regular expression", () -> all.colRegex("`(`"));
        StructType target = StructType.fromDDL("S array<struct<b: string, a: bigint>>, more int, n double");
        DataFrame fitted = session.sql("SELECT 1 n, 0 less, array(named_struct('a', 2, 'b', 3), NULL) s")
                .to(target);
        assertThat(fitted.schema()).isEqualTo(target);
        assertThat(fitted.first()).hasToString("[[[3,2],null],null,1.0]");
        fails("42K09", "`city`", () -> all.to(StructType.fromDDL("city int")));
    }

    @Test
    void reshaping() {
        DataFrame turned = sales().filter("day = 1").transpose();
        assertThat(turned.columns()).containsExactly("key", "Lima", "Oslo");
        assertThat(turned.collectAsList()).hasToString("[[day,1,1], [sold,3,5]]");
        assertThat(sales().orderBy(desc("sold"))
                        .zipWithIndex()
                        .select("sold", "index")
                        .collectAsList())
                .hasToString("[[7,0], [5,1], [3,2]]");
        assertThat(sales().groupingSets(List.of(List.of(col("city")), List.of()), col("city"))
                        .sum("sold")
                        .orderBy("city")
                        .collectAsList())
                .hasToString("[[null,15], [Lima,3], [Oslo,12]]");
    }

    @Test
    void datasetsAreSubqueries() {
        DataFrame all = sales();
        assertThat(all.filter(col("sold").equalTo(all.agg(max("sold")).scalar()))
                        .first())
                .hasToString("[Oslo,2,7]");
        assertThat(all.filter(struct("city", "day").isin(all.filter("sold < 4").select("city", "day")))
                        .count())
                .isEqualTo(1);
        Column best = all.filter(col("city").equalTo(col("o.city").outer()))
                .agg(max("sold"))
                .scalar();
        assertThat(all.as("o").filter(col("sold").equalTo(best)).orderBy("city").collectAsList())
                .hasToString("[[Lima,1,3], [Oslo,2,7]]");
        Column beaten = all.filter(col("sold").gt(all.col("sold").outer())).exists();
        assertThat(all.filter(beaten).filter(beaten).count()).isEqualTo(2);
        DataFrame top = all.filter(col("day").equalTo(col("id").outer()))
                .orderBy(desc("sold"))
                .limit(1)
                .select("sold");
        DataFrame joined = session.range(1, 4).lateralJoin(top, "left").orderBy("id");
        assertThat(joined.collectAsList()).hasToString("[[1,5], [2,7], [3,null]]");
        assertThat(session.sql(joined.toSql()).collectAsList()).isEqualTo(joined.collectAsList());
        fails("0A000", "outer()", top::show);
    }

    @Test
    void aCheckpointKeepsItsRows() {
        session.sql("CREATE TABLE t AS SELECT * FROM range(3)");
        DataFrame table = session.table("t").as("x");
        DataFrame kept = table.checkpoint();
        session.sql("DROP TABLE t");
        assertThat(kept.agg(sum(table.col("id")), max("x.id")).first()).hasToString("[3,2]");
    }

    @Test
    void textIsWrittenAndFilesAreRows() throws IOException {
        Path out = folder.resolve("out");
        session.sql("SELECT * FROM VALUES ('a,\"b', 1), (NULL, 1), ('é', 2) t(line, k)")
                .write()
                .partitionBy("k")
                .text(out);
        assertThat(session.read().textFile(out.toString()).collectAsList()).containsExactly("a,\"b", "", "é");
        assertThat(session.read().text(out).inputFiles())
                .hasSize(2)
                .allMatch(file -> file.startsWith("file:") && file.endsWith(".txt"));
        DataFrame files = session.read()
                .format("binaryFile")
                .option("pathGlobFilter", "*.txt")
                .load(out);
        assertThat(files.columns()).containsExactly("path", "modificationTime", "length", "content", "k");
        assertThat(files.filter("k = 2")
                        .selectExpr("length", "string(content)", "path LIKE 'file:/_%/k=2/%'")
                        .first())
                .hasToString("[3,é\n,true]");
        session.range(100_000)
                .selectExpr("string(id)")
                .write()
                .option("compression", "gzip")
                .text(folder.resolve("gz"));
        assertThat(session.read()
                        .text(folder.resolve("gz"))
                        .selectExpr("sum(int(value))")
                        .first()
                        .getLong(0))
                .isEqualTo(4_999_950_000L);
        fails("0A000", "one column of type string", () -> sales().write().text(folder.resolve("wide")));
        Files.write(folder.resolve("x.gz"), new byte[] {1, 2});
        assertThat(session.sql("SELECT hex(content) FROM binaryFile.`" + folder.resolve("x.gz") + "`")
                        .first())
                .hasToString("[0102]");
        session.conf().set("file_access", "none");
        fails("42501", "", files::count);
        fails("42501", "", files::inputFiles);
    }

    @Test
    void sessionsAnswerAsSparksDo() {
        assertThat(session.version()).isEqualTo("4.3.0");
        try (Session made = Session.builder()
                .config(new SparkConf().setAppName("a").setMaster("local[3]"))
                .create()) {
            assertThat(made.sparkContext().appName() + made.sparkContext().defaultParallelism())
                    .isEqualTo("a3");
        }
    }

    @Test
    void metadataFollowsAColumn() {
        Metadata unit = new MetadataBuilder().putString("unit", "kg").build();
        DataFrame noted = sales().withMetadata("sold", unit).filter("day = 1").withColumnRenamed("sold", "weight");
        assertThat(noted.select("weight").distinct().schema().apply(0).metadata())
                .isEqualTo(unit);
        assertThat(noted.selectExpr("weight + 1").schema().apply(0).metadata().isEmpty())
                .isTrue();
        StructType given = sales().select(
                        dev.sinter.sql.functions.col("day").$plus(1).as("d", unit))
                .schema();
        assertThat(session.emptyDataFrame(given).schema().json()).contains("\"metadata\":{\"unit\":\"kg\"}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void writeToMakesAndChangesTables(boolean files) {
        DataFrame all = sales();
        fails("42P01", "`t`", all.writeTo("t")::replace);
        DataFrameWriterV2<Row> writer =
                all.writeTo("t").partitionedBy(col("city")).tableProperty("k", "v");
        (files
                        ? writer.using("parquet")
                                .tableProperty("location", folder.resolve("t").toString())
                        : writer)
                .create();
        fails("42P07", "`t`", all.writeTo("t")::create);
        session.sql("SELECT 9 sold, 'Lima' city, 3 day").writeTo("t").overwritePartitions();
        all.filter("day = 2").writeTo("t").append();
        assertThat(session.table("t").agg(sum("sold")).first().getLong(0)).isEqualTo(28);
        if (!files) {
            all.filter("sold = 5").writeTo("t").overwrite(all.col("city").equalTo("Oslo"));
            assertThat(session.table("t").agg(sum("sold")).first().getLong(0)).isEqualTo(14);
        }
        all.writeTo("t").overwrite(lit(true));
        assertThat(session.table("t").count()).isEqualTo(3);
        assertThat(session.sql("SHOW CREATE TABLE t").first().getString(0)).contains("'k' = 'v'");
    }

    @Test
    void bucketsAndClusteringAreKept() {
        sales().write().bucketBy(4, "city").sortBy("day").saveAsTable("b");
        assertThat(session.sql("SHOW CREATE TABLE b").first().getString(0))
                .contains("SORTED BY (day)", "INTO 4 BUCKETS");
        sales().writeTo("b").partitionedBy(Functions.bucket(2, col("day"))).replace();
        assertThat(session.sql("SHOW CREATE TABLE b").first().getString(0)).contains("bucket(2, day)");
        fails("42703", "nope", () -> sales().write().clusterBy("nope").saveAsTable("c"));
    }
}
