"""SQL, settings, files and tables, as PySpark jobs use them."""
import os

import pytest
from pyspark import StorageLevel
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import SparkSession, functions as F


def rows(df):
    return sorted(map(tuple, df.collect()))


def test_a_builder_keeps_its_cluster_keys():
    builder = SparkSession.builder.remote(os.environ["SPARK_REMOTE"]).appName("nightly").enableHiveSupport()
    spark = builder.config(map={
        "spark.jars.packages": "io.delta:delta-spark_2.13:4.0.0",
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.autoBroadcastJoinThreshold": "10MB",
        "spark.sql.session.timeZone": "Asia/Tokyo",
    }).create()
    assert spark.conf.get("spark.app.name") == "nightly"
    assert spark.conf.get("spark.sql.autoBroadcastJoinThreshold") == "10MB"
    assert rows(spark.sql("SELECT current_timezone()")) == [("Asia/Tokyo",)]
    spark.stop()


def test_settings(spark):
    assert spark.conf.get("spark.sql.mapKeyDedupPolicy") == "EXCEPTION"
    assert spark.conf.get("spark.sql.shuffle.partitions", "unset") == "unset"
    spark.conf.set("spark.sql.shuffle.partitions", 3)
    assert spark.conf.getAll["spark.sql.shuffle.partitions"] == "3"
    spark.conf.unset("spark.sql.shuffle.partitions")
    assert spark.conf.get("spark.sql.shuffle.partitions") == "200"
    with pytest.warns(UserWarning, match="ignored"):
        spark.conf.set("spark.sql.timezone", "UTC")
    with pytest.raises(PySparkException, match="caseSensitive"):
        spark.conf.set("spark.sql.caseSensitive", True)


def test_sql_takes_values_and_dataframes(spark):
    values = {"names": F.array(F.lit("a"), F.lit("b")), "at": 1}
    assert rows(spark.sql("SELECT :names[:at]", values)) == [("b",)]
    few = spark.range(3)
    assert rows(spark.sql("SELECT {few.id} FROM {few} WHERE id > ?", [1], few=few)) == [(2,)]
    spark.sql("CREATE TABLE copied AS SELECT * FROM {few}", few=few)
    assert [table.name for table in spark.catalog.listTables(pattern="copied|_*")] == ["copied"]
    spark.sql("DROP TABLE copied")


def test_a_view_can_be_replaced_by_a_query_of_itself(spark):
    spark.range(2).createOrReplaceTempView("steps")
    for _ in range(2):
        spark.sql("SELECT id + 1 AS id FROM steps").createOrReplaceTempView("steps")
    assert rows(spark.table("steps")) == [(2,), (3,)]


def test_a_malformed_record_names_the_setting_that_keeps_it(spark, tmp_path):
    (tmp_path / "in.csv").write_text("a,b\n1,x\n2\n")
    reader = spark.read.options(noSuchOption=True, header=True, inferSchema=True)
    with pytest.raises(PySparkException, match="read_mode to permissive"):
        reader.csv(str(tmp_path)).collect()
    spark.conf.set("read_mode", "permissive")
    assert rows(reader.csv(str(tmp_path))) == [(1, "x"), (2, None)]


def test_reads_what_was_just_written(spark, tmp_path):
    out = str(tmp_path)
    for mode, expected in [("overwrite", 2), ("append", 4), ("ignore", 4), ("overwrite", 2)]:
        spark.range(2).coalesce(1).write.option("noSuchOption", 1).parquet(out, mode=mode)
        assert spark.read.parquet(out).count() == expected
    assert (tmp_path / "_SUCCESS").exists()
    assert len(list(tmp_path.glob("part-*.parquet"))) == 1
    with pytest.raises(AnalysisException, match="already exists"):
        spark.range(2).write.parquet(out)
    with pytest.raises(PySparkException, match="replaceWhere"):
        spark.range(2).write.option("replaceWhere", "id = 0").parquet(out, mode="overwrite")
    assert spark.read.schema("id INT").csv([]).count() == 0


def test_write_to_and_merge(spark, tmp_path):
    first = spark.createDataFrame([(1, "a"), (2, "b")], "id INT, v STRING")
    first.writeTo("versions").using("delta").option("path", str(tmp_path)).tableProperty("owner.team", "x").create()
    first.filter("id = 2").withColumn("v", F.lit("B")).writeTo("versions").overwrite(F.col("id") == 2)
    (first.filter("id = 1").alias("s").mergeInto("versions", F.expr("versions.id = s.id"))
        .whenMatched().update({"v": F.upper("s.v")}).merge())
    assert rows(spark.table("versions")) == [(1, "A"), (2, "B")]
    assert rows(spark.read.format("delta").option("versionAsOf", 0).load(str(tmp_path))) == [(1, "a"), (2, "b")]
    spark.sql("DROP TABLE versions")


def test_a_checkpoint_outlasts_its_files(spark, tmp_path):
    file = tmp_path / "in.txt"
    file.write_text("kept")
    saved = spark.read.text(str(file)).localCheckpoint()
    file.unlink()
    assert rows(saved) == [("kept",)]


def test_a_created_table_is_made_once_and_cached_at_a_level(spark, tmp_path):
    spark.range(2).write.parquet(str(tmp_path / "t"))
    made = spark.catalog.createTable("made", str(tmp_path / "t"))
    assert (made.columns, made.count()) == (["id"], 2)
    spark.catalog.cacheTable("made", StorageLevel.DISK_ONLY)
    assert spark.table("made").storageLevel == StorageLevel.DISK_ONLY
    spark.sql("DROP TABLE made")


def test_a_cached_query_keeps_its_rows(spark):
    drawn = spark.sql("SELECT uuid() AS id").cache()
    assert drawn.collect() == drawn.collect() == drawn.select("id").collect()


def test_jdbc_rows_are_loaded_for_actions_and_not_for_columns(spark, tmp_path):
    url = f"jdbc:sinter:{tmp_path}"
    spark.range(2).write.jdbc(url, "t")
    df = spark.read.jdbc(url, "t")
    assert df.groupBy().pivot("id").count().columns == ["0", "1"]
    df.select((F.col("id") + 1).alias("id")).write.jdbc(url, "t", "overwrite")
    assert df.groupBy().pivot("id").count().columns == ["1", "2"]
    assert rows(spark.read.jdbc(url, "t", predicates=["id < 0", "id > 1"])) == [(2,)]

    spark.range(1).toDF("other").write.jdbc(url, "t", "overwrite")
    assert df.limit(1).columns == ["id"]
    assert spark.read.jdbc(url, "t").columns == ["other"]


def test_an_empty_file_has_no_columns_until_it_has_records(spark, tmp_path):
    with pytest.raises(AnalysisException):
        spark.read.json(str(tmp_path)).count()
    file = tmp_path / "in.csv"
    file.touch()
    df = spark.read.csv(str(file), header=True)
    assert (df.columns, df.count()) == ([], 0)
    file.write_text("a\n1\n")
    assert rows(df) == [("1",)]


def test_no_stream_is_active(spark):
    assert spark.streams.active == []
