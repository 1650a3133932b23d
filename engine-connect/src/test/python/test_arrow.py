"""Data on its way in and out: Python's values, pandas, and Arrow in every layout."""
import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyspark.errors import PySparkException
from pyspark.sql import Row
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.plan import LocalRelation
from pyspark.sql.types import IntegerType, StringType, StructType, UserDefinedType


def as_it_is(spark, table, schema=None):
    """Sends a table without the conversions that createDataFrame makes first."""
    return DataFrame(LocalRelation(table, schema), spark)


def test_python_values_come_back(spark):
    spark.conf.set("spark.sql.session.timeZone", "GMT+8")
    rows = [
        (1, "é", b"\0", Decimal("1.25"), dt.date(1, 1, 1), dt.datetime(2020, 3, 8, 2, 30), [{"k": Row(x=1.5)}, None]),
        (None,) * 7,
    ]
    assert [tuple(row) for row in spark.createDataFrame(rows).collect()] == rows


def test_arrow_in_every_layout(spark):
    long = "longer than a view can hold"
    pairs = [[1, 2], None, [3, None]]
    columns = {
        "uint8": (pa.array([255, None, 0], pa.uint8()), [255, None, 0]),
        "uint32": (pa.array([2**32 - 1, None, 0], pa.uint32()), [2**32 - 1, None, 0]),
        "uint64": (pa.array([2**64 - 1, None, 0], pa.uint64()), [2**64 - 1, None, 0]),
        "half": (pa.array(np.array([-1.5, 2**-24, np.inf], "float16")), [-1.5, 2**-24, np.inf]),
        "decimal256": (pa.array([Decimal("-1.5"), None, 0], pa.decimal256(30, 1)), [Decimal("-1.5"), None, 0]),
        "large": (pa.array(["é", None, ""], pa.large_string()), ["é", None, ""]),
        "view": (pa.array([long, None, "short"], pa.string_view()), [long, None, "short"]),
        "fixed": (pa.array([b"ab", None, b"cd"], pa.binary(2)), [b"ab", None, b"cd"]),
        "coded": (pa.array(["b", None, "b"]).dictionary_encode(), ["b", None, "b"]),
        "coded_inside": (
            pa.array([["a"], None, ["b", "a"]], pa.list_(pa.dictionary(pa.int8(), pa.string()))),
            [["a"], None, ["b", "a"]],
        ),
        "fixed_list": (pa.array(pairs, pa.list_(pa.int8(), 2)), pairs),
        "large_list": (pa.array(pairs, pa.large_list(pa.int8())), pairs),
        "list_view": (pa.array(pairs, pa.list_view(pa.int8())), pairs),
        "date64": (pa.array([-86400000, None, 0], pa.date64()), [dt.date(1969, 12, 31), None, dt.date(1970, 1, 1)]),
        "nanos": (
            pa.array([-1, None, 1999], pa.timestamp("ns")),
            [dt.datetime(1969, 12, 31, 23, 59, 59, 999999), None, dt.datetime(1970, 1, 1, 0, 0, 0, 1)],
        ),
        "seconds": (pa.array([-1, None, 0], pa.duration("s")), [dt.timedelta(seconds=-1), None, dt.timedelta()]),
        "time32": (pa.array([1500, None, 0], pa.time32("ms")), [dt.time(0, 0, 1, 500000), None, dt.time()]),
        "masked": (
            pa.StructArray.from_arrays([pa.array([1, 2, 3])], ["x"], mask=pa.array([False, True, False])),
            [Row(x=1), None, Row(x=3)],
        ),
    }
    table = pa.table({name: array for name, (array, _) in columns.items()})
    frame = as_it_is(spark, pa.concat_tables([table.slice(1), table]))
    rows = frame.collect()
    for name, (_, values) in columns.items():
        assert [row[name] for row in rows] == values[1:] + values, name
    assert [row[0] for row in frame.select("masked.x").collect()] == [None, 3, 1, None, 3]


@pytest.mark.parametrize(
    "array, fault",
    [
        (pa.array([[(1, 1), (1, 2)]], pa.map_(pa.int8(), pa.int8())), "`c`.*one key twice"),
        (pa.array([2**62], pa.timestamp("s")), "`c`.*out of the range"),
        (pa.RunEndEncodedArray.from_arrays([1], ["a"]), "run-end"),
    ],
)
def test_what_no_column_can_hold_is_refused(spark, array, fault):
    with pytest.raises(PySparkException, match=fault):
        as_it_is(spark, pa.table({"c": array})).collect()


def test_a_schema_renames_and_widens_by_position(spark):
    table = pa.table({"a": pa.array([1], pa.int8()), "b": [{"p": 2}]})
    assert as_it_is(spark, table, "x string, y struct<q: double>").collect() == [Row(x="1", y=Row(q=2.0))]
    with pytest.raises(PySparkException, match="2 columns"):
        as_it_is(spark, table, "x int").collect()
    with pytest.raises(PySparkException, match="`x`.*tinyint.*date"):
        as_it_is(spark, table, "x date, y struct<p: long>").collect()
    for other in ("x array<int>, y struct<p: long>", "x int, y struct<p: long, q: long>", "x int, y array<long>"):
        with pytest.raises(PySparkException, match="but its schema says"):
            as_it_is(spark, table, other).collect()


def test_names_may_repeat_at_every_depth(spark):
    inner = StructType().add("x", IntegerType()).add("x", StringType())
    schema = StructType().add("s", inner, metadata={"n": 1}).add("s", IntegerType(), metadata={"n": 2})
    frame = spark.createDataFrame([((1, "a"), 2)], schema)
    assert frame.schema == schema
    assert frame.collect() == [((1, "a"), 2)]


def test_a_null_struct_with_required_fields_reaches_pyarrow(spark):
    schema = StructType().add("s", StructType().add("x", IntegerType(), False))
    assert spark.createDataFrame([((1,),), (None,)], schema).toArrow().to_pylist() == [{"s": {"x": 1}}, {"s": None}]


def test_a_large_pandas_frame_comes_back_and_can_be_cached(spark):
    ids = np.arange(100_000)
    sent = pd.DataFrame({"id": ids[::-1], "half": ids / 2, "name": [f"n{i % 70}" for i in ids]})
    frame = spark.createDataFrame(sent).cache()
    assert frame.toPandas().equals(sent)
    assert frame.storageLevel.useMemory


def test_rows_without_columns_are_counted(spark):
    assert spark.range(3).select().collect() == [Row()] * 3


class NameType(UserDefinedType):
    @classmethod
    def sqlType(cls):
        return StringType()

    @classmethod
    def module(cls):
        return __name__

    def serialize(self, obj):
        return " ".join(obj)


def test_a_user_defined_type_is_what_it_is_stored_as(spark):
    assert spark.createDataFrame([(["a", "b"],)], StructType().add("n", NameType())).collect() == [Row(n="a b")]


def test_a_collation_is_refused_and_not_passed_over(spark):
    with pytest.raises(PySparkException, match="collation"):
        spark.createDataFrame([("a",)], StructType().add("s", StringType("UTF8_LCASE"))).collect()
