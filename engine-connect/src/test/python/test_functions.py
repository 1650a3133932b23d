"""Functions in the forms that only PySpark sends."""

import datetime

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import Row, Window
from pyspark.sql import functions as F
from pyspark.sql.internal import InternalFunction
from pyspark.sql.types import IntegerType, MapType, StringType, StructType


@pytest.fixture
def readings(spark):
    return spark.createDataFrame([(1, 1), (2, None), (3, None), (4, 3)], "t int, v int")


def values(rows, column):
    return [row[0] for row in rows.select(column).collect()]


def test_operators_take_their_operands_in_either_order(readings):
    row = readings.select(10 - readings.t, 2**readings.t, -readings.t, readings.t != 1, readings.t.isin([])).first()
    assert tuple(row) == (9, 2.0, -1, False, False)


def test_a_schema_comes_as_json(spark):
    one = spark.range(1)
    text = F.lit('{"a": 1}')
    assert values(one, F.from_json(text, StructType().add("a", IntegerType(), False))) == [Row(a=1)]
    assert values(one, F.from_json(text, MapType(StringType(), StringType()))) == [{"a": "1"}]


def test_a_random_column_keeps_its_values_between_actions(readings):
    drawn = readings.select(F.uuid().alias("u"), F.rand(), F.shuffle(F.sequence(F.lit(1), F.lit(20))))
    first = drawn.collect()
    assert drawn.collect() == first
    assert len({row.u for row in first}) == 4


def test_a_window_inside_another(readings):
    order = Window.orderBy("t")
    starts = F.when(F.lag("v").over(order).eqNullSafe(F.col("v")), 0).otherwise(1)
    assert values(readings, F.sum(starts).over(order)) == [1, 2, 2, 3]


def test_a_unit_of_time_is_a_string(spark):
    later = F.timestamp_add("hour", F.lit(2), F.lit(datetime.datetime(2024, 1, 31, 23)))
    assert values(spark.range(1), later) == [datetime.datetime(2024, 2, 1, 1)]


def test_an_unknown_function_is_named(readings):
    with pytest.raises(AnalysisException, match="no_such"):
        readings.select(F.call_function("no_such", "t")).collect()


def test_the_aggregates_of_the_pandas_api(readings):
    t, v = F.col("t"), F.col("v")
    row = readings.select(
        InternalFunction.var(t, 1),
        InternalFunction.covar(t, v, 1),
        InternalFunction.skew(t * t),
        InternalFunction.kurt(t),
        InternalFunction.product(v, True),
        InternalFunction.product(v, False),
        InternalFunction.mode(v, False),
        InternalFunction.collect_top_k(t, 2, False),
    ).first()
    assert row[:4] == pytest.approx((5 / 3, 3.0, 0.7093, -1.2), abs=1e-4)
    assert row[4:] == (3, None, [None], [4, 3])


def test_the_window_functions_of_the_pandas_api(readings):
    so_far = Window.orderBy("t").rowsBetween(Window.unboundedPreceding, Window.currentRow)
    v = F.col("v")
    assert values(readings, InternalFunction.distributed_sequence_id()) == [0, 1, 2, 3]
    assert values(readings, InternalFunction.null_index(v).over(so_far)) == [0, 1, 2, 0]
    assert values(readings, InternalFunction.ewm(v, 0.5, False).over(so_far)) == pytest.approx([1, 1, 1, 25 / 9])
    assert values(readings, InternalFunction.ewm(v, 0.5, True).over(so_far)) == pytest.approx([1, 1, 1, 7 / 3])
