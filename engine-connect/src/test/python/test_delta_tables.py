"""The DeltaTable that `./sinter run` puts in place of Delta Lake's."""
import importlib
import sys

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, LongType, StructType


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Only the outline of the package delta-spark is needed."""
    (tmp_path / "delta").mkdir()
    (tmp_path / "delta" / "__init__.py").touch()
    (tmp_path / "delta" / "pip_utils.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("delta.tables").DeltaTable
    del sys.modules["delta"], sys.modules["delta.tables"]


@pytest.fixture
def stock(spark, tables, tmp_path):
    path = str(tmp_path / "the `stock's")
    spark.createDataFrame([("tea", 5), ("jam", 2), ("oil", 1)], "item string, units int").write.format("delta").save(path)
    return tables.forPath(spark, path)


def units(table):
    return dict(table.toDF().collect())


def test_only_a_delta_table_is_one(spark, tables, tmp_path):
    spark.range(1).write.parquet(str(tmp_path / "plain"))
    spark.range(1).write.format("delta").save(str(tmp_path / "logged"))
    assert [tables.isDeltaTable(spark, str(tmp_path / name)) for name in ["none", "plain", "logged"]] == [False, False, True]
    with pytest.raises(AnalysisException):
        tables.forPath(spark, str(tmp_path / "plain"))


def test_a_merge_takes_texts_and_columns(spark, stock):
    arrivals = spark.createDataFrame([("tea", 1), ("jam", 0), ("rye", 4)], "item string, units int")
    (
        stock.alias("old")
        .merge(arrivals.alias("new"), "old.item = new.item")
        .whenMatchedDelete(F.col("new.units") == 0)
        .whenMatchedUpdate(set={"old.units": F.col("old.units") + F.col("new.units")})
        .whenNotMatchedInsertAll()
        .whenNotMatchedBySourceUpdate(set={"units": "-1"})
        .execute()
    )
    assert units(stock) == {"tea": 6, "rye": 4, "oil": -1}


def test_changes_and_their_history(stock):
    stock.update("item = 'tea'", {"units": "units * 2"})
    stock.delete("units < 2")
    assert [row.operation for row in stock.history(2).collect()] == ["DELETE", "UPDATE"]
    stock.update(set={"units": F.col("units") + 1})
    stock.delete(F.col("item") == "jam")
    assert units(stock) == {"tea": 11}
    stock.restoreToVersion(1)
    stock.optimize().executeZOrderBy("units")
    stock.vacuum()
    assert units(stock) == {"tea": 10, "jam": 2, "oil": 1}
    with pytest.raises(AttributeError, match="Not supported: DeltaTable.generate"):
        stock.generate("symlink_format_manifest")


def test_a_table_is_built(spark, tables, tmp_path):
    columns = StructType().add("id", LongType(), False).add("parts", ArrayType(StructType().add("a-b", LongType())))
    for _ in range(2):
        builder = tables.createIfNotExists(spark).location(str(tmp_path / "built")).addColumns(columns).addColumn("day", "DATE")
        table = builder.partitionedBy("day").property("owner.note", "it's").execute()
    assert table.toDF().dtypes == [("id", "bigint"), ("parts", "array<struct<a-b:bigint>>"), ("day", "date")]
    detail = table.detail().first()
    assert (detail.partitionColumns, detail.properties) == (["day"], {"owner.note": "it's"})
