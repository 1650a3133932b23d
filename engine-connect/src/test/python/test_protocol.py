"""How PySpark connects, stops queries, and sends what is large."""
import concurrent.futures
import io
import os
import tarfile
import time

import pytest
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F


def endless(spark, tag):
    spark.addTag(tag)
    return spark.range(10**14).selectExpr("max(xxhash64(id))").collect()


def eventually(attempt):
    deadline = time.monotonic() + 60
    while not (outcome := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return outcome


def test_a_wrong_token_is_refused_at_once():
    stranger = SparkSession.builder.remote(os.environ["SPARK_REMOTE"].replace("token=", "token=0"))
    with pytest.raises(PySparkException, match="token is missing or wrong"):
        stranger.create().range(1).collect()


def test_the_token_works_under_sparks_name_too():
    bearer = SparkSession.builder.remote(os.environ["SPARK_REMOTE"].replace("x-token=", "token=")).create()
    assert bearer.range(2).count() == 2
    bearer.stop()


def test_queries_stop_by_tag_and_all_together(spark):
    with concurrent.futures.ThreadPoolExecutor(2) as threads:
        first = threads.submit(endless, spark, "first")
        second = threads.submit(endless, spark, "second")
        assert len(eventually(lambda: spark.interruptTag("first"))) == 1
        assert "OPERATION_CANCELED" in str(first.exception())
        assert len(eventually(spark.interruptAll)) == 1
        assert "OPERATION_CANCELED" in str(second.exception())
    assert spark.range(3).count() == 3


def test_an_endless_result_is_read_as_far_as_wanted(spark):
    rows = spark.range(10**14).toLocalIterator()
    assert [next(rows).id for _ in range(3)] == [0, 1, 2]
    assert len(spark.interruptAll()) == 1
    rows.close()


def test_a_transaction_spans_calls_and_threads(spark):
    other = SparkSession.builder.remote(os.environ["SPARK_REMOTE"]).create()
    spark.sql("CREATE OR REPLACE TABLE ledger (amount INT)")
    spark.sql("BEGIN")
    with concurrent.futures.ThreadPoolExecutor(1) as thread:
        thread.submit(spark.sql, "INSERT INTO ledger VALUES (1)").result()
    assert (spark.table("ledger").count(), other.table("ledger").count()) == (1, 0)
    spark.sql("COMMIT")
    other.sql("BEGIN")
    other.sql("DELETE FROM ledger")
    other.stop()
    assert spark.table("ledger").count() == 1
    spark.sql("DROP TABLE ledger")


def test_a_long_chain_of_steps(spark):
    rows = spark.range(1)
    for _ in range(200):
        rows = rows.withColumn("id", F.col("id") + 1)
    assert rows.collect()[0].id == 200


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_functions_find_an_archive_unpacked(spark, tmp_path, form):
    name = "folder-" * 12 + "/" + "file-" * 12
    with tarfile.open(tmp_path / "bundle.tar.gz", "w:gz", format=form) as archive:
        for path, content in [("first", b"x" * 700), (name, b"found")]:
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    spark.addArtifacts(f"{tmp_path}/bundle.tar.gz#bundle", archive=True)

    @F.udf
    def read():
        from pyspark import SparkFiles

        with open(os.path.join(SparkFiles.get("bundle"), name)) as file:
            return file.read()

    assert spark.range(1).select(read()).first()[0] == "found"


def test_values_of_many_messages_stay_with_their_rows(spark):
    wide = F.udf(lambda n: str(n % 10) * 300_000)
    rows = spark.range(0, 130, 1, 1).select("id", wide("id").alias("text"))
    ends = rows.select("id", F.substring("text", -1, 1).cast("int"), F.udf(len, "int")("text")).collect()
    assert ends == [(n, n % 10, 300_000) for n in range(130)]
