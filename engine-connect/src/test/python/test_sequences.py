"""DataFrames that are used more than once, and steps that rely on what an earlier one did to the rows."""

import pandas as pd
import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import Window
from pyspark.sql import functions as F

ROWS = 100_000


@pytest.fixture
def events(spark):
    return spark.range(ROWS).selectExpr("id % 5 AS k", f"id * 7919 % {ROWS} AS v")


@pytest.mark.parametrize("text", ["uuid()", "rand()", "randstr(12)"])
def test_generated_keys_are_kept_by_their_dataframe(spark, text):
    def keyed():
        return spark.range(20).selectExpr(f"{text} AS a", f"{text} AS b")

    for frame in keyed(), spark.sql(f"SELECT {text} AS a, {text} AS b FROM range(20)").select("*"):
        first = frame.collect()
        frame.createOrReplaceTempView("keyed")
        assert frame.collect() == spark.table("keyed").collect() == first
        assert frame.join(frame, "a").count() == 20
        assert len({value for row in first + keyed().collect() for value in row}) == 80


def test_a_recursion_draws_anew_at_each_level(spark):
    levels = "WITH RECURSIVE r(n, x) AS (SELECT 1, rand() UNION ALL SELECT n + 1, rand() FROM r WHERE n < 5) FROM r"
    assert spark.sql(levels).select("x").distinct().count() == 5


@pytest.mark.parametrize(
    "divide",
    [
        lambda rows: rows.repartition("k").sortWithinPartitions("v"),
        lambda rows: rows.repartitionByRange(2, "k").sortWithinPartitions("v"),
        lambda rows: rows.repartition(3, "k").sortWithinPartitions("v").toDF("x", "v").toDF("k", "v"),
        lambda rows: rows.repartition(3, "k").sortWithinPartitions("v").cache(),
        lambda rows: rows.repartition(3, "k").sortWithinPartitions("v").localCheckpoint(),
    ],
)
def test_a_partition_has_all_rows_of_its_keys_in_order(events, divide):
    def summarize(batches):
        for key, rows in pd.concat(batches).groupby("k"):
            yield pd.DataFrame({"k": [key], "n": [len(rows)], "sorted": [rows.v.is_monotonic_increasing]})

    divided = divide(events)
    found = divided.mapInPandas(summarize, "k long, n long, sorted boolean").collect()
    divided.unpersist()
    assert sorted(found) == [(key, ROWS // 5, True) for key in range(5)]


@pytest.mark.parametrize("step", [None, "cache", "localCheckpoint"])
def test_groups_keep_the_order_of_a_sort(events, step):
    ordered = events.orderBy(F.desc("v"))
    ordered = ordered if step is None else getattr(ordered, step)()
    greatest = sorted(events.groupBy("k").max("v").collect())
    assert sorted(ordered.groupBy("k").applyInPandas(lambda rows: rows.head(1), events.schema).collect()) == greatest
    place = F.row_number().over(Window.partitionBy("k").orderBy(F.lit(1)))
    assert sorted(ordered.withColumn("n", place).where("n = 1").drop("n").collect()) == greatest
    assert sorted(ordered.dropDuplicates(["k"]).collect()) == greatest
    ordered.unpersist()


def test_only_a_column_is_dropped(events):
    assert events.drop(F.col("k").alias("v"), F.col("*")).columns == ["k", "v"]


def test_the_schema_in_a_views_name_is_passed_over(spark):
    spark.range(2).createOrReplaceTempView("staging.two_rows")
    assert spark.table("two_rows").count() == 2


@pytest.mark.parametrize("schema", ["a int, A int", "s array<struct<x: int, x: int>>"])
def test_a_schema_to_read_has_each_name_once(spark, tmp_path, schema):
    (tmp_path / "rows.json").write_text('{"a": 1}\n')
    with pytest.raises(AnalysisException, match="COLUMN_ALREADY_EXISTS"):
        spark.read.schema(schema).json(str(tmp_path)).collect()
