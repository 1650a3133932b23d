"""What programs that were written for a local Spark count on, and `./sinter run` gives them."""
import concurrent.futures.thread
import gc
import json
import os
import subprocess
import sys
import threading

import pytest
from pyspark import SparkConf, SparkContext, SparkFiles
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrameReader, GroupedData, SparkSession, SQLContext, functions as F


@pytest.fixture(autouse=True)
def stop_session():
    yield
    if SparkSession.getActiveSession():
        SparkSession.getActiveSession().stop()


def start():
    return SparkSession.builder.master("local[2]").getOrCreate()


def values(rows):
    return sorted(row[0] for row in rows.collect())


def test_a_session_is_made_from_a_context():
    conf = SparkConf().setMaster("local[3]").setAppName("ferries").set("spark.sql.ansi.enabled", "false")
    with SparkContext(conf=conf) as context:
        spark = SparkSession(context)
        assert isinstance(spark, SparkSession) and isinstance(context, SparkContext)
        assert spark is start() and spark.sparkContext is context is SparkContext.getOrCreate()
        assert context.appName == "ferries"
        assert values(spark.sql("SELECT int('x')")) == [None]
        with pytest.raises(AttributeError, match="Not supported: sparkContext._jvm"):
            context._jvm
    assert SparkSession.getActiveSession() is None


def test_a_context_knows_its_master():
    context = SparkContext("local[3]", "trams")
    assert (context.master, context.appName) == ("local[3]", "trams")
    assert context.getConf().get("spark.app.id") == context.applicationId


def test_the_old_sql_context(tmp_path):
    sql = SQLContext(SparkContext.getOrCreate())
    sql.createDataFrame([(4,)], "n int").write.parquet(str(tmp_path / "n"))
    sql.registerDataFrameAsTable(sql.read.parquet(str(tmp_path / "n")), "numbers")
    assert sql.tableNames() == ["numbers"]
    assert values(sql.sql("SELECT n + 1 FROM numbers")) == [5]


def test_a_new_session_shares_only_tables_and_the_builders_settings():
    spark = SparkSession.builder.config("spark.sql.session.timeZone", "Asia/Tokyo").getOrCreate()
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    spark.range(2).write.saveAsTable("kept")
    spark.range(2).createTempView("own")
    other = spark.newSession()
    assert [table.name for table in other.catalog.listTables()] == ["kept"]
    assert other.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    spark.stop()
    assert other.is_stopped


def test_each_start_has_no_tables():
    builder = SparkSession.builder.master("local")
    for rows in 2, 3:
        spark = builder.getOrCreate()
        spark.sql("CREATE DATABASE harbour")
        spark.range(rows).write.saveAsTable("harbour.boats")
        spark.range(rows).createGlobalTempView("boats")
        assert spark.table("harbour.boats").count() == rows
        spark.stop()


def test_hive_keeps_tables_between_starts():
    spark = SparkSession.builder.enableHiveSupport().getOrCreate()
    spark.range(2).write.saveAsTable("kept_by_hive")
    spark.stop()
    spark = SparkSession.builder.enableHiveSupport().getOrCreate()
    assert spark.table("kept_by_hive").count() == 2
    spark.sql("DROP TABLE kept_by_hive")


def test_a_job_overwrites_the_delta_table_of_its_last_run(tmp_path):
    for rows in 2, 3:
        spark = SparkSession.builder.config("spark.sql.warehouse.dir", str(tmp_path)).getOrCreate()
        spark.range(rows).write.format("delta").mode("overwrite").saveAsTable("boats")
        assert spark.table("boats").count() == rows
        assert spark.sql("SELECT * FROM boats VERSION AS OF 0").count() == 2
        spark.stop()


def test_the_time_zone_is_that_of_a_jvm_started_now(monkeypatch):
    monkeypatch.setenv("TZ", "America/Lima")
    assert start().conf.get("spark.sql.session.timeZone") == "America/Lima"
    start().stop()
    spark = SparkSession.builder.config("spark.driver.extraJavaOptions", "-Duser.timezone=Asia/Tokyo").getOrCreate()
    assert spark.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"


@pytest.mark.parametrize(
    "change",
    [
        lambda spark: spark.range(7).createOrReplaceTempView("t"),
        lambda spark: spark.catalog.dropTempView("t"),
        lambda spark: spark.sql("create or replace temp view t as select 9 as id"),
        lambda spark: spark.sql("DROP VIEW t"),
    ],
)
def test_a_dataframe_keeps_the_view_that_it_was_made_from(change):
    spark = start()
    spark.range(2).createOrReplaceTempView("t")
    queried = spark.sql("SELECT id + :step AS id FROM t", {"step": 10})
    named = spark.table("t").where("id > 0")
    key = queried["id"]
    change(spark)
    assert (values(queried.select(key)), values(named)) == ([10, 11], [1])


def test_a_view_is_replaced_by_a_query_of_itself():
    spark = start()
    spark.range(1).createOrReplaceTempView("t")
    steps = []
    for _ in range(3):
        steps.append(spark.sql("SELECT id + 1 AS id FROM t"))
        steps[-1].createOrReplaceTempView("t")
    assert [values(step) for step in steps] == [[1], [2], [3]]


def test_a_dataframe_keeps_what_its_view_was_made_from():
    spark = start()
    spark.range(1).createOrReplaceTempView("inner_ids")
    spark.sql("CREATE TEMP VIEW outer_ids AS SELECT * FROM inner_ids")
    before = spark.table("outer_ids")
    spark.range(2).createOrReplaceTempView("inner_ids")
    assert (values(before), values(spark.table("outer_ids"))) == ([0], [0, 1])


def test_cached_rows_outlast_a_change_of_another_view():
    spark = start()
    spark.range(2).createOrReplaceTempView("boats")
    keys = spark.table("boats").selectExpr("uuid()").cache()
    first = values(keys)
    for rows in 1, 2:
        spark.range(rows).createOrReplaceTempView("ferries")
    assert values(keys) == first


def test_a_missing_file_or_table_fails_at_once(tmp_path):
    with pytest.raises(AnalysisException, match="PATH_NOT_FOUND"):
        start().read.parquet(str(tmp_path / "none"))
    with pytest.raises(AnalysisException, match="TABLE_OR_VIEW_NOT_FOUND"):
        start().table("none")


def test_a_column_is_probed_by_its_name():
    rows = start().sql("SELECT named_struct('city', 'Oslo') AS home")
    assert rows.select(rows["HOME"], rows["home.city"], rows["*"]).first()[1] == "Oslo"
    for name in "work", "home.street":
        with pytest.raises(AnalysisException):
            rows[name]


def test_a_function_keeps_the_values_that_it_was_called_with():
    spark = start()
    called, queried = [], []
    for factor in 2, 3:
        called.append(spark.range(1, 2).select(F.udf(lambda n: n * factor, "long")("id")))
        spark.udf.register("scaled", lambda n: n * factor, "long")
        queried.append(spark.sql("SELECT scaled(1)"))
    assert [values(rows) for rows in called + queried] == [[2], [3], [2], [3]]


def test_a_session_ends_with_its_block_and_has_the_local_types():
    with start() as spark:
        assert isinstance(spark.read, DataFrameReader) and isinstance(spark.range(1).groupBy(), GroupedData)
    assert spark.is_stopped


def test_json_texts_and_changes_of_nothing():
    rows = start().createDataFrame([(1, None), (2, "b")], "n int, s string").withColumns({}).fillna({})
    assert rows.toJSON().collect() == ['{"n":1}', '{"n":2,"s":"b"}']
    assert (rows.toJSON().first(), rows.toJSON().count()) == ('{"n":1}', 2)
    with pytest.raises(AttributeError, match=r"Not supported: toJSON\(\).map"):
        rows.toJSON().map


def test_an_added_file_is_found_here_and_in_functions(tmp_path):
    (tmp_path / "rate.txt").write_text("7")
    spark = start()
    spark.sparkContext.addFile(str(tmp_path / "rate.txt"))

    def rate():
        with open(SparkFiles.get("rate.txt")) as file:
            return file.read()

    assert [rate()] == values(spark.range(1).select(F.udf(rate)())) == ["7"]


def test_a_script_submits_a_job_from_another_folder(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "fares.py").write_text("ADULT = 3")
    (tmp_path / "job.py").write_text("""
import json, sys, fares
from pyspark.sql import SparkSession
spark = SparkSession.builder.config("spark.city", "Lima").getOrCreate()
spark.range(fares.ADULT).write.parquet("out")
print(json.dumps([spark.read.option("path", "out").load().count(), *map(spark.conf.get, ["spark.city", "spark.line"]), sys.argv[1:]]))
""")
    line = "spark-submit --master yarn --num-executors=4 -c spark.city=Oslo --conf spark.line=a=b --py-files lib/fares.py job.py --name x"
    environment = {**os.environ, "PYSPARK_PYTHON": sys.executable}
    printed = subprocess.check_output(line, shell=True, cwd=tmp_path, env=environment, timeout=120)
    assert json.loads(printed) == [3, "Lima", "a=b", ["--name", "x"]]
    assert (tmp_path / "out").is_dir()


def test_a_jar_is_not_submitted():
    ended = subprocess.run(["spark-submit", "--class", "Job", "job.jar"], capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2 and "Not supported" in ended.stderr


def test_collecting_a_half_read_result_waits_for_no_lock():
    circle = [start().range(10_000_000).toLocalIterator()]
    circle.append(circle)
    next(circle[0])
    del circle
    collector = threading.Thread(target=gc.collect, daemon=True)
    # Every thread pool holds this while it takes work, and may collect garbage meanwhile.
    with concurrent.futures.thread._global_shutdown_lock:
        collector.start()
        collector.join(10)
        assert not collector.is_alive()
