import java.time.LocalDate
import org.apache.spark.sql.{AnalysisException, SparkSession}
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._
import scala.util.Try

case class Delivery(depot: String, day: LocalDate, parcels: Int, late: Option[Int])
case class BestDay(depot: String, day: LocalDate, share: Double)

/** A job from files to files, written for a local Spark. It fails if an answer is not the expected one. */
object Deliveries {
  def main(arguments: Array[String]): Unit = {
    val folder = arguments(0)
    val spark = SparkSession.builder().master("local[2]").appName("deliveries").getOrCreate()
    import spark.implicits._

    val monday = LocalDate.of(2024, 5, 6)
    val made = Seq(
      Delivery("north", monday, 30, Some(2)),
      Delivery("north", monday.plusDays(1), 10, None),
      Delivery("south", monday.plusDays(1), 8, Some(1)))
    made.toDS().write.option("header", true).csv(s"$folder/raw")

    val deliveries = spark.read.option("header", true).option("inferSchema", true).csv(s"$folder/raw").as[Delivery]
    check(deliveries.orderBy($"depot", $"day").collect().toSeq, made)

    val totals = deliveries.groupBy($"depot").agg(sum($"parcels").as("total"))
    deliveries
      .withColumn("place", row_number().over(Window.partitionBy($"depot").orderBy($"parcels".desc)))
      .where($"place" === 1)
      .join(totals, "depot")
      .select($"depot", $"day", ($"parcels" / $"total").as("share"))
      .write
      .partitionBy("depot")
      .parquet(s"$folder/best")
    check(
      spark.read.parquet(s"$folder/best").as[BestDay].orderBy("depot").collect().toSeq,
      Seq(BestDay("north", monday, 0.75), BestDay("south", monday.plusDays(1), 1.0)))

    deliveries.createOrReplaceTempView("deliveries")
    check(spark.sql("SELECT sum(late) FROM deliveries WHERE day >= :day", Map("day" -> monday)).as[Long].head(), 3L)

    val misspelled = Try(deliveries.select("parcel").collect()).failed.get.asInstanceOf[AnalysisException]
    check(misspelled.getCondition, "UNRESOLVED_COLUMN.WITH_SUGGESTION")
    check(Try(deliveries.map(_.parcels).collect()).failed.get.getMessage.contains("Not supported"), true)

    spark.stop()
    println("A Scala job runs on the server")
  }

  private def check[T](actual: T, expected: T): Unit = assert(actual == expected, s"$actual is not $expected")
}
