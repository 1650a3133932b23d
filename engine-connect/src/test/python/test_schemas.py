"""Schemas as a project's tests compare them: with Spark's nullability, metadata and names."""

import pytest
from pyspark.errors import PySparkException
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, IntegerType, LongType, StringType, StructField, StructType

POINT = StructType([StructField("x", IntegerType(), False, {"unit": "m"}), StructField("y", IntegerType())])
ROWS = StructType(
    [
        StructField("id", LongType(), False, {"comment": "the key"}),
        StructField("tags", ArrayType(StringType(), False)),
        StructField("point", POINT, False),
    ]
)


@pytest.fixture
def rows(spark):
    return spark.createDataFrame([(1, ["a"], (1, None))], ROWS)


def test_local_data_keeps_its_schema(spark, rows):
    assert rows.schema == ROWS
    assert rows.union(rows).where("id > 0").localCheckpoint().schema == ROWS
    assert spark.createDataFrame([], ROWS).schema == ROWS


def test_derived_columns(rows):
    totals = rows.groupBy(rows.point.x).agg(F.count("*").alias("n"), F.collect_list("id").alias("ids"))
    assert totals.schema == StructType(
        [
            StructField("point.x", IntegerType(), False, {"unit": "m"}),
            StructField("n", LongType(), False),
            StructField("ids", ArrayType(LongType(), False), False),
        ]
    )
    assert totals.collect() == [(1, 1, [1])]


def test_a_function_has_its_declared_type_and_must_keep_to_it(rows):
    point = F.udf(lambda n: (n, None), POINT)
    assert rows.select(point("id").alias("p")).schema == StructType([StructField("p", POINT)])
    assert rows.select(point("id")).collect() == [((1, None),)]
    assert rows.mapInArrow(lambda batches: batches, ROWS).schema == ROWS
    assert rows.mapInArrow(lambda batches: batches, ROWS).collect() == rows.collect()
    with pytest.raises(PySparkException, match="not nullable"):
        rows.select(point(F.lit(None))).collect()
