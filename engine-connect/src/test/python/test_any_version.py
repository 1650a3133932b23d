"""What a program for a local Spark 3.5 does, and must do under `./sinter run` with that client and each later one."""
import json
import subprocess
import sys
from typing import Iterator

import pandas as pd
import pytest
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, Observation, SparkSession, Window, WindowSpec, functions as F


@pytest.fixture
def spark():
    with SparkSession.builder.master("local").config("spark.city", "Oslo").getOrCreate() as session:
        yield session


@pytest.fixture
def trips(spark):
    return spark.createDataFrame([("a", 1), ("a", 3), ("b", 5)], "line string, km long", verifySchema=True)


def values(rows):
    return sorted(row[-1] for row in rows.collect())


def test_objects_have_a_local_sparks_classes(spark, trips):
    assert isinstance(trips, DataFrame) and isinstance(trips.km, Column)
    assert isinstance(Window.orderBy("km"), WindowSpec)
    assert json.dumps([trips.count(), spark.catalog.tableExists("no"), trips.corr("km", "km")]) == "[3, false, 1.0]"


def test_settings_are_listed_and_reach_a_new_session(spark):
    assert spark.sparkContext.getConf().get("spark.city") == "Oslo"
    assert spark.newSession().conf.get("spark.city") == "Oslo"


def test_a_created_table_can_be_read(spark, trips, tmp_path):
    trips.write.parquet(str(tmp_path / "t"))
    assert values(spark.catalog.createTable("trips", str(tmp_path / "t"))) == [1, 3, 5]


def test_a_checkpoint_keeps_its_rows(spark, trips):
    trips.write.saveAsTable("trips")
    kept = spark.table("trips").localCheckpoint()
    spark.sql("DROP TABLE trips")
    assert values(kept.where("km > 1")) == [3, 5]
    with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
        trips.selectExpr("km / (km - 1)").localCheckpoint().collect()


def test_sql_takes_dataframes_columns_and_texts(spark, trips):
    query = "SELECT {text} || {trips.km} FROM {trips} WHERE km > {least}"
    assert values(spark.sql(query, trips=trips, least=3, text="it's \\")) == ["it's \\5"]
    assert spark.catalog.listTables() == []


def test_an_observation_is_filled_by_a_write(trips, tmp_path):
    seen = Observation()
    trips.observe(seen, F.sum("km").alias("km"), F.max("line")).write.parquet(str(tmp_path / "t"))
    assert seen.get == {"km": 9, "max(line)": "b"}


def test_a_function_is_called_for_each_row(trips, tmp_path):
    trips.foreach(lambda row: (tmp_path / f"{row.line}{row.km}").touch())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a1", "a3", "b5"]


def test_functions_of_every_kind(spark, trips):
    @F.pandas_udf("long")
    def doubled(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        return (km * 2 for km in batches)

    @F.pandas_udf("double")
    def mean(km: pd.Series) -> float:
        return km.mean()

    @F.udtf(returnType="n: int")
    class Below:
        def eval(self, end):
            yield from ((n,) for n in range(end))

    assert values(trips.select(F.udf(lambda km: [km], "array<long>")("km"))) == [[1], [3], [5]]
    assert values(trips.select(F.udf(lambda km: km + 1, "long", useArrow=True)("km"))) == [2, 4, 6]
    assert values(trips.select(F.pandas_udf(lambda km: -km, "long")("km"))) == [-5, -3, -1]
    assert values(trips.select(doubled("km"))) == [2, 6, 10]
    assert values(trips.groupBy("line").agg(mean("km"))) == [2, 5]
    assert values(trips.select(mean("km").over(Window.partitionBy("line")))) == [2, 2, 5]
    assert values(trips.mapInPandas(lambda frames: frames, trips.schema)) == [1, 3, 5]
    assert values(trips.mapInArrow(lambda batches: batches, trips.schema)) == [1, 3, 5]
    lines = trips.groupBy("line")
    assert values(lines.applyInPandas(lambda key, rows: pd.DataFrame({"s": [key[0] * len(rows)]}), "s string")) == ["aa", "b"]
    assert values(lines.cogroup(lines).applyInPandas(lambda a, b: pd.DataFrame({"n": [len(a) + len(b)]}), "n int")) == [2, 4]
    assert values(Below(F.lit(2))) == [0, 1]
    assert values(F.udtf(Below.func, returnType="n: int", useArrow=True)(F.lit(2))) == [0, 1]
    spark.udtf.register("below", Below)
    spark.udf.register("twice", lambda n: 2 * n, "int")
    assert values(spark.sql("SELECT twice(n) FROM below(3)")) == [0, 2, 4]


def test_a_function_may_be_defined_before_the_session():
    program = """
from pyspark.sql import SparkSession, functions as F
shout = F.udf(str.upper)
print(SparkSession.builder.master("local").getOrCreate().range(1).select(shout(F.lit("a"))).first()[0])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120) == "A\n"
