import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import Observation
from pyspark.sql import functions as F


@pytest.fixture
def sales(spark):
    rows = [("tea", 2023, 4), ("tea", 2024, None), ("jam", 2024, 8), (None, 2024, 1)]
    return spark.createDataFrame(rows, "item string, year int, sold int")


def tuples(frame):
    return [tuple(row) for row in frame.collect()]


def test_pivot_and_back(sales):
    wide = sales.dropna(subset=["item"]).groupBy("item").pivot("year").sum("sold").fillna(0).orderBy("item")
    assert tuples(wide) == [("jam", 0, 8), ("tea", 4, 0)]
    assert tuples(wide.unpivot("item", None, "year", "sold").where("sold > 0")) == [("jam", "2024", 8), ("tea", "2023", 4)]
    assert tuples(wide.transpose()) == [("2023", 0, 4), ("2024", 8, 0)]


def test_statistics(sales):
    assert tuples(sales.select("sold").summary("count", "max")) == [("count", "3"), ("max", "8")]
    assert sales.approxQuantile(["sold", "year"], [0.0, 1.0], 0.0) == [[1.0, 8.0], [2023.0, 2024.0]]
    assert sales.corr("sold", "sold") == pytest.approx(1.0)
    assert [row.sold for row in sales.replace(1, 2, "sold").tail(2)] == [8, 2]


def test_the_parts_of_a_split_make_the_whole(spark):
    parts = spark.range(200).randomSplit([1.0, 3.0], seed=5)
    assert sorted(row.id for part in parts for row in part.collect()) == list(range(200))
    assert 25 < parts[0].count() < 75


def test_as_of_join(spark):
    trades = spark.createDataFrame([(0,), (5,), (20,)], "at int")
    quotes = spark.createDataFrame([(1, "a"), (4, "b"), (7, "c")], "at int, quote string")

    def quoted(**options):
        return [row.quote for row in trades._joinAsOf(quotes, "at", "at", how="left", **options).collect()]

    assert quoted() == [None, "b", "c"]
    assert quoted(direction="forward") == ["a", "c", None]
    assert quoted(direction="nearest", tolerance=F.lit(1)) == ["a", "b", None]


def test_a_table_function_reads_the_left_side(spark):
    pairs = spark.range(1, 3).lateralJoin(spark.tvf.explode(F.sequence(F.lit(1), F.col("id").outer())))
    assert sorted(tuples(pairs)) == [(1, 1), (2, 1), (2, 2)]


def test_partition_ids_follow_what_was_asked_for(spark):
    def ids(frame):
        return [row[0] for row in frame.select(F.spark_partition_id()).collect()]

    assert ids(spark.range(0, 5, 1, 2)) == [0, 0, 1, 1, 1]
    assert sorted(ids(spark.range(6).repartition(3).where("id >= 0"))) == [0, 0, 1, 1, 2, 2]
    assert ids(spark.range(3).repartition(3).coalesce(1)) == [0, 0, 0]


def test_a_write_reports_its_observation(sales, tmp_path):
    written = Observation()
    sales.observe(written, F.sum("sold").alias("total")).write.parquet(str(tmp_path / "out"))
    assert written.get == {"total": 13}


def test_a_cache_outlasts_changes_of_the_session(spark, sales):
    wide = sales.groupBy("item").pivot("year").count().cache()
    spark.range(1).createTempView("unrelated")
    assert wide.storageLevel.useMemory
    assert not wide.unpersist().storageLevel.useMemory


def test_dropping_an_ambiguous_column_is_refused(sales):
    both = sales.crossJoin(sales.select("item"))
    assert both.drop("item").columns == ["year", "sold"]
    with pytest.raises(AnalysisException, match="ambiguous"):
        both.drop(F.col("item")).columns


def test_a_notebook_gets_escaped_html(spark):
    spark.conf.set("spark.sql.repl.eagerEval.enabled", "true")
    html = spark.createDataFrame([("<b>&",)], "`<i>` string")._repr_html_()
    assert "<th>&lt;i&gt;</th>" in html and "<td>&lt;b&gt;&amp;</td>" in html


def test_a_small_outer_join_keeps_the_order_of_its_kept_side(spark):
    kept = spark.createDataFrame([(2,), (9,), (1,)], "id long")
    assert [row.id for row in kept.join(spark.range(100), "id", "left").collect()] == [2, 9, 1]
    assert [row.id for row in spark.range(100).join(kept, "id", "right").collect()] == [2, 9, 1]


def test_unpivoted_rows_that_tie_keep_an_earlier_order(spark):
    ordered = spark.range(4).selectExpr("id AS a", "id + 10 AS b").orderBy("a", ascending=False)
    stacked = ordered.unpivot([], ["a", "b"], "name", "value").orderBy("name")
    assert [row.value for row in stacked.collect()] == [3, 2, 1, 0, 13, 12, 11, 10]
