"""Python functions of each kind, and what happens when one fails."""

import datetime
import decimal
import os
import signal
import subprocess
import threading
import time
from typing import Iterator, Tuple

import pandas as pd
import pyarrow as pa
import pytest
from pyspark.errors import PySparkException, PythonException
from pyspark.sql import Row, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql.udtf import AnalyzeResult


def column(frame):
    return [row[0] for row in frame.collect()]


def rows(frame):
    return [tuple(row) for row in frame.collect()]


def results(spark, values, kind, **options):
    return column(spark.range(len(values)).select(F.udf(lambda i: values[i], kind, **options)("id")))


def has_ended(pid):
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
        if state.strip()[:1] in ("", "Z"):
            return True
        time.sleep(0.05)
    return False


def shout(text):
    return text.upper()


@pytest.fixture
def sales(spark):
    return spark.createDataFrame([("a", 1), ("b", 10), ("a", 3), (None, 7)], "shop string, amount long")


@pytest.mark.parametrize("arrow", [False, True])
def test_values_of_each_type_make_the_round_trip(spark, arrow):
    spark.conf.set("spark.sql.session.timeZone", "Asia/Kolkata")
    frame = spark.sql(
        """SELECT * FROM VALUES (1Y, 2.5F, 1.25, 'é', X'00FF', true, DATE'2024-02-29', TIMESTAMP'2024-02-29 12:00:00.5',
             TIMESTAMP_NTZ'1999-01-01 01:02:03', INTERVAL '1 02' DAY TO HOUR, array(1, NULL), map('k', array(DATE'2020-01-01')),
             named_struct('a', 1, 'b', named_struct('t', TIMESTAMP'2001-01-01'))),
           (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)"""
    )
    same = [F.udf(lambda x: x, field.dataType, useArrow=arrow)(field.name) for field in frame.schema]
    assert rows(frame.select(same)) == rows(frame)
    seen = frame.select([F.udf(repr, useArrow=arrow)(name) for name in frame.columns])
    assert rows(seen) == [tuple(map(repr, row)) for row in frame.collect()]


def test_a_plain_result_of_another_class_is_null_or_text(spark):
    assert results(spark, [1, 2**32 + 5, 1.0, "1", True], "int") == [1, 5, None, None, None]
    assert results(spark, [1, 1.5], "double") == [None, 1.5]
    assert results(spark, [1, True, 1e20, [1, None], {"a": 0.5}], "string") == ["1", "true", "1.0E20", "[1, null]", "{a=0.5}"]
    assert results(spark, [decimal.Decimal("1.25"), 1.25], "decimal(3,1)") == [decimal.Decimal("1.3"), None]
    assert results(spark, [(1, "x"), {"b": 2}, Row(a=3, b="y")], "a int, b string") == [(1, "x"), (None, "2"), (3, "y")]
    assert results(spark, ["7", "8"], "int", useArrow=True) == [7, 8]


def test_keywords_no_arguments_and_sql(spark):
    minus = spark.udf.register("minus", lambda a, b: a - b, "long")
    assert rows(spark.range(1).select(minus(b=F.lit(1), a=F.lit(5)), F.udf(lambda: "x")())) == [(4, "x")]
    assert column(spark.sql("SELECT minus(10, b => id) FROM range(3) WHERE minus(id, 1) >= 0")) == [9, 8]


def test_a_condition_guards_a_function(spark):
    inverse = F.udf(lambda x: 6 // x, "long")
    assert column(spark.range(3).select(F.when(F.col("id") > 0, inverse("id")))) == [None, 6, 3]
    assert column(spark.range(3).where("id > 0").where(inverse("id") > 3)) == [1]


def test_a_function_can_be_a_key(sales):
    first = F.udf(lambda shop: shop or "?")
    assert rows(sales.groupBy(first("shop")).count().orderBy(first("shop"))) == [("?", 1), ("a", 2), ("b", 1)]


def test_scalar_functions_of_columns(spark):
    @F.pandas_udf("low long, text string")
    def split(pair: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({"text": pair.b.astype(str), "low": pair.a % 2})

    @F.pandas_udf("long")
    def add(pairs: Iterator[Tuple[pd.Series, pd.Series]]) -> Iterator[pd.Series]:
        yield pd.concat([a + b for a, b in pairs])

    @F.arrow_udf("long")
    def double(values: pa.Array) -> pa.Array:
        return pa.compute.multiply(values, 2)

    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 2)
    pair = F.struct(F.col("id").alias("a"), (F.col("id") * 10).alias("b"))
    frame = spark.range(5).select(split(pair), add(add("id", "id"), double("id")))
    assert rows(frame) == [((i % 2, str(i * 10)), 4 * i) for i in range(5)]


@pytest.mark.parametrize("zone", ["America/Lima", "GMT+8"])
def test_pandas_sees_the_session_zone(spark, zone):
    spark.conf.set("spark.sql.session.timeZone", zone)
    frame = spark.sql("SELECT TIMESTAMP'2024-01-01 05:00:00' AS t")
    hour = F.pandas_udf(lambda t: t.dt.hour, "int")
    later = F.pandas_udf(lambda t: t + datetime.timedelta(hours=1), "timestamp")
    assert rows(frame.select(hour("t"), F.hour(later("t")))) == [(5, 6)]


def test_aggregates_over_groups_and_windows(sales):
    @F.pandas_udf("double")
    def mean(values: pd.Series) -> float:
        return values.mean()

    assert rows(sales.groupBy("shop").agg(mean("amount")).orderBy("shop")) == [(None, 7), ("a", 2), ("b", 10)]
    moving = mean("amount").over(Window.orderBy("amount").rowsBetween(-1, 0))
    assert column(sales.select(moving)) == [1, 2, 5, 8.5]


def test_steps_over_streams(spark):
    def even(frames):
        for frame in frames:
            yield frame[frame.id % 2 == 0]

    many = spark.range(150_000).mapInPandas(even, "id long").mapInArrow(lambda batches: batches, "id long")
    assert many.toPandas().id.tolist() == list(range(0, 150_000, 2))
    assert column(spark.range(10**12).mapInPandas(even, "id long").limit(2)) == [0, 2]


def test_steps_over_groups(spark, sales):
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 2)

    def total(key, frame):
        return pd.DataFrame([(key[0] if isinstance(key[0], str) else "?", frame.amount.sum())])

    def count(key, left, right):
        return pa.table({"right": [right.num_rows], "left": [left.num_rows], "shop": pa.array([key[0].as_py()], "string")})

    grouped = sales.groupBy("shop")
    assert sorted(rows(grouped.applyInPandas(total, "shop string, total long"))) == [("?", 7), ("a", 4), ("b", 10)]
    others = spark.createDataFrame([("a",), ("c",)], "name string").groupBy("name")
    both = grouped.cogroup(others).applyInArrow(count, "shop string, left long, right long")
    assert rows(both.orderBy("shop")) == [(None, 1, 0), ("a", 2, 1), ("b", 1, 0), ("c", 0, 1)]
    with pytest.raises(PythonException, match="Missing: other"):
        grouped.applyInPandas(lambda frame: frame, "shop string, other long").collect()


def test_foreach(spark, tmp_path):
    spark.range(2).foreach(lambda row: (tmp_path / f"row{row.id}").touch())
    spark.range(3).coalesce(1).foreachPartition(lambda part: (tmp_path / f"all{len(list(part))}").touch())
    assert sorted(os.listdir(tmp_path)) == ["all3", "row0", "row1"]


def test_table_functions(spark, sales):
    @F.udtf(returnType="n int")
    class Upto:
        def eval(self, end):
            yield from ((n,) for n in range(end))

    @F.udtf
    class Total:
        @staticmethod
        def analyze(table):
            return AnalyzeResult(table.dataType)

        def eval(self, row):
            self.last = row

        def terminate(self):
            yield self.last

    spark.udtf.register("upto", Upto)
    assert column(Upto(F.lit(2))) == [0, 1]
    assert rows(spark.sql("SELECT * FROM range(3), LATERAL upto(id)")) == [(1, 0), (2, 0), (2, 1)]
    beside = spark.range(3).lateralJoin(Upto(F.col("id").outer()).alias("u"), F.col("u.n") > 0, "left")
    assert rows(beside) == [(0, None), (1, None), (2, 1)]
    assert rows(spark.range(3).lateralJoin(Upto(F.col("id").outer()))) == [(1, 0), (2, 0), (2, 1)]
    least = Total(sales.asTable().partitionBy("shop").orderBy(F.desc("amount")))
    assert rows(least.orderBy("amount")) == [("a", 1), (None, 7), ("b", 10)]


def test_modules_of_the_client_are_found(spark, tmp_path):
    spark.conf.set("spark.executorEnv.PYTHONPATH", os.path.dirname(__file__))
    assert column(spark.sql("SELECT 'a' AS s").select(F.udf(shout)("s"))) == ["A"]
    (tmp_path / "uploaded.py").write_text("ANSWER = 42")
    spark.addArtifact(str(tmp_path / "uploaded.py"), pyfile=True)
    assert column(spark.range(1).select(F.udf(lambda: __import__("uploaded").ANSWER, "int")())) == [42]


def test_standard_streams_and_the_token_are_out_of_reach(spark):
    def noisy():
        print("printed by a test")
        os.write(1, b"written by a test\n")
        return repr((os.read(0, 1), os.environ.get("SPARK_REMOTE")))

    assert column(spark.range(1).select(F.udf(noisy)())) == ["(b'', None)"]


def test_an_exception_comes_with_its_traceback(spark):
    def broken(x):
        raise KeyError(f"no {x}")

    with pytest.raises(PythonException, match=r"(?s)in broken.*KeyError: 'no 0'"):
        spark.range(1).select(F.udf(broken)("id")).collect()
    with pytest.raises(PythonException, match="given 3 rows, but gave 1"):
        spark.range(3).select(F.pandas_udf(lambda s: s[:1], "long")("id")).collect()


def test_a_worker_that_dies_fails_only_its_query(spark):
    with pytest.raises(PySparkException, match="on the signal 9"):
        spark.range(1).select(F.udf(lambda: os.kill(os.getpid(), signal.SIGKILL))()).collect()
    assert results(spark, ["fine"], "string") == ["fine"]


@pytest.mark.parametrize("how", ["interrupt", "idle timeout"])
def test_a_worker_that_hangs_ends_with_its_children(spark, tmp_path, how):
    pids = tmp_path / "pids"

    def hang():
        (tmp_path / "new").write_text(f"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}")
        (tmp_path / "new").rename(pids)
        time.sleep(600)

    def interrupt():
        while not pids.exists():
            time.sleep(0.02)
        spark.interruptAll()

    if how == "interrupt":
        threading.Thread(target=interrupt, daemon=True).start()
    else:
        spark.conf.set("spark.sql.execution.pyspark.udf.idleTimeoutSeconds", "1s")
        spark.conf.set("spark.sql.execution.pyspark.udf.killOnIdleTimeout", True)
    with pytest.raises(PySparkException, match="(?i)cancel|no answer"):
        spark.range(1).select(F.udf(hang)()).collect()
    assert all(has_ended(pid) for pid in pids.read_text().split())


def test_a_worker_serves_one_session(spark):
    def visit():
        os.visits = getattr(os, "visits", 0) + 1
        return os.visits, os.getpid()

    def call(session):
        return column(session.range(1).select(F.udf(visit, "visits int, pid int")()))[0]

    other = SparkSession.builder.remote(os.environ["SPARK_REMOTE"]).create()
    first, second = call(other), call(other)
    assert (first.visits, second.visits) == (1, 2)
    other.stop()
    assert has_ended(first.pid)
    assert call(spark).visits == 1


def test_a_missing_interpreter_is_named(spark):
    spark.conf.set("spark.pyspark.python", "/no/such/python")
    with pytest.raises(PySparkException, match="cannot start /no/such/python"):
        results(spark, [1], "int")


@pytest.mark.parametrize("restriction", ["file_access = none", "lock_settings = true"])
def test_a_restricted_session_refuses_functions(spark, restriction):
    spark.udf.register("one", lambda: 1, "int")
    assert column(spark.sql("SELECT one()")) == [1]
    spark.sql(f"SET {restriction}")
    with pytest.raises(PySparkException, match="cannot run where"):
        spark.sql("SELECT one()").collect()
    with pytest.raises(PySparkException, match="cannot run where"):
        spark.range(1).mapInArrow(lambda batches: batches, "id long").collect()
