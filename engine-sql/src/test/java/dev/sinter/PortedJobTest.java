package dev.sinter;

import static dev.sinter.Functions.broadcast;
import static dev.sinter.Functions.coalesce;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.desc;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.row_number;
import static dev.sinter.Functions.trim;
import static dev.sinter.Functions.upper;
import static dev.sinter.Functions.year;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.DataTypes;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.sql.Date;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A job as it is written for Spark. Only its imports and the class of its session differ. */
class PortedJobTest {
    private static List<Row> busiestStations(Session spark) {
        StructType schema = DataTypes.createStructType(new StructField[] {
            DataTypes.createStructField("ride", DataTypes.LongType, false),
            DataTypes.createStructField("station", DataTypes.StringType, true),
            DataTypes.createStructField("day", DataTypes.DateType, true),
            DataTypes.createStructField("minutes", DataTypes.IntegerType, true)
        });
        Dataset<Row> raw = spark.createDataFrame(
                Arrays.asList(
                        RowFactory.create(1L, " pier", Date.valueOf("2024-05-01"), 10),
                        RowFactory.create(1L, " pier", Date.valueOf("2024-05-01"), 10),
                        RowFactory.create(2L, "Pier", Date.valueOf("2025-05-02"), 30),
                        RowFactory.create(3L, "mill", Date.valueOf("2025-06-01"), 25),
                        RowFactory.create(4L, "park", Date.valueOf("2025-06-03"), null),
                        RowFactory.create(5L, null, Date.valueOf("2025-06-04"), 99)),
                schema);
        Dataset<Row> stations = spark.sql("SELECT * FROM VALUES ('PIER', 'south'), ('MILL', 'south') s(station, area)");

        Dataset<Row> rides = raw.dropDuplicates("ride")
                .na()
                .drop(new String[] {"station"})
                .na()
                .fill(5, new String[] {"minutes"})
                .withColumn("station", upper(trim(col("station"))))
                .withColumn("year", year(col("day")))
                .persist(StorageLevel.MEMORY_AND_DISK());
        Dataset<Row> byYear = rides.groupBy("station")
                .pivot("year", Arrays.asList(2024, 2025))
                .sum("minutes")
                .na()
                .fill(0);
        WindowSpec perArea = Window.partitionBy("area").orderBy(col("total").desc());
        List<Row> result = byYear.join(
                        broadcast(stations), byYear.col("station").equalTo(stations.col("station")), "left_outer")
                .drop(stations.col("station"))
                .withColumn("area", coalesce(col("area"), lit("other")))
                .withColumn("total", col("2024").plus(col("2025")))
                .withColumn("place", row_number().over(perArea))
                .where("place = 1")
                .selectExpr("area", "station", "total")
                .coalesce(1)
                .sort(desc("total"))
                .collectAsList();
        rides.unpersist();
        return result;
    }

    @Test
    void findsTheBusiestStationOfEachArea() {
        try (Session spark =
                Session.builder().config("spark.sql.session.timeZone", "UTC").build()) {
            assertThat(busiestStations(spark))
                    .containsExactly(RowFactory.create("south", "PIER", 40L), RowFactory.create("other", "PARK", 5L));
        }
    }
}
