"""A nightly job from files to files and tables, as a project would write and test it."""
import datetime
from decimal import Decimal

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import Observation, Window, functions as F

MAY = [datetime.date(2024, 5, day) for day in (1, 2)]


@pytest.fixture
def landing(tmp_path):
    (tmp_path / "orders.csv").write_text(
        "order,shop,placed,price,units\n"
        "1, oslo ,2024-05-01 09:00:00,2.50,4\n"
        "1, oslo ,2024-05-01 09:30:00,2.50,6\n"
        "2,LIMA,2024-05-01 12:00:00,10.00,\n"
        "3,Lima,2024-05-02 08:00:00,0.99,100\n"
        "4,atlantis,2024-05-02 08:00:00,1.00,1\n"
    )
    (tmp_path / "shops.json").write_text(
        '{"shop": "Oslo", "place": {"country": "NO"}, "tags": ["port", "north"]}\n'
        '{"shop": "Lima", "place": {"country": "PE"}, "tags": ["port"]}\n'
    )
    return tmp_path


def latest_orders(spark, folder):
    raw = spark.read.csv(str(folder / "orders.csv"), header=True, inferSchema=True)
    newest_first = Window.partitionBy("order").orderBy(raw.placed.desc())
    return (
        raw.withColumn("version", F.row_number().over(newest_first))
        .filter("version = 1")
        .drop("version")
        .withColumns({"shop": F.initcap(F.trim("shop")), "price": raw.price.cast("decimal(9,2)")})
        .fillna({"units": 1})
    )


def revenue(spark, folder):
    orders, shops = latest_orders(spark, folder), spark.read.json(str(folder / "shops.json"))
    return (
        orders.join(F.broadcast(shops), orders.shop == shops.shop, "left")
        .groupBy(F.to_date("placed").alias("day"), F.coalesce(shops.place.country, F.lit("??")).alias("country"))
        .agg(F.sum(orders.price * orders.units).cast("decimal(12,2)").alias("revenue"))
    )


def test_revenue_is_written_by_day(spark, landing):
    seen = Observation()
    counted = revenue(spark, landing).observe(seen, F.count("*").alias("rows"))
    counted.write.partitionBy("day").parquet(str(landing / "out"))

    assert seen.get == {"rows": 4}
    assert sorted(path.name for path in (landing / "out").glob("day=*")) == ["day=2024-05-01", "day=2024-05-02"]
    expected = [
        ("NO", Decimal("15.00"), MAY[0]),
        ("PE", Decimal("10.00"), MAY[0]),
        ("PE", Decimal("99.00"), MAY[1]),
        ("??", Decimal("1.00"), MAY[1]),
    ]
    written = spark.read.parquet(str(landing / "out"))
    assert written.dtypes == [("country", "string"), ("revenue", "decimal(12,2)"), ("day", "date")]
    assert sorted(written.collect()) == sorted(expected)


def test_a_second_run_merges_into_the_table(spark, landing):
    def run():
        latest_orders(spark, landing).alias("new").mergeInto(
            "nightly", F.expr("nightly.order = new.order")
        ).whenMatched().updateAll().whenNotMatched().insertAll().merge()

    latest_orders(spark, landing).limit(0).write.format("delta").saveAsTable("nightly", path=str(landing / "nightly"))
    run()
    with open(landing / "orders.csv", "a") as orders:
        orders.write("3,Lima,2024-05-03 08:00:00,0.99,50\n5,Oslo,2024-05-03 09:00:00,4.00,2\n")
    run()

    assert dict(spark.table("nightly").select("order", "units").collect()) == {1: 6, 2: 1, 3: 50, 4: 1, 5: 2}
    spark.sql("DROP TABLE nightly")


def test_a_missing_input_stops_the_job(spark, tmp_path):
    with pytest.raises(AnalysisException, match="PATH_NOT_FOUND"):
        revenue(spark, tmp_path).collect()
