package dev.sinter.spark.cluster;

import static dev.sinter.Functions.broadcast;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.max;
import static dev.sinter.Functions.sum;
import static dev.sinter.Functions.udf;

import dev.sinter.Decimal;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.UDF1;
import dev.sinter.UserDefinedFunction;
import dev.sinter.types.DataTypes;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** What a user would write, for any session with the TPC-H views. Its lambdas go to executors, which have no JUnit. */
final class Application {
    record Order(
            String priority,
            @Decimal(precision = 15, scale = 2) BigDecimal price,
            LocalDate day) {}

    record Sale(String priority, long cents, LocalDate day) {}

    record Team(String priority, String team) {}

    record Total(String team, int quarter, long sales, long cents, LocalDate latest) {}

    private Application() {}

    /** Records from files and from memory, two lambdas and a function. */
    static List<Total> totalsOfTeams(Session session, int year) {
        List<Team> teams =
                List.of(new Team("1-URGENT", "Night's"), new Team("2-HIGH", "Night's"), new Team("5-LOW", "Dåy"));
        UserDefinedFunction quarter =
                udf((UDF1<LocalDate, Integer>) day -> (day.getMonthValue() + 2) / 3, DataTypes.IntegerType);
        return session.table("orders")
                .selectExpr("o_orderpriority AS priority", "o_totalprice AS price", "o_orderdate AS day")
                .as(Order.class)
                .filter(order -> order.day().getYear() == year)
                .map(Application::saleOf, Sale.class)
                .join(broadcast(session.createDataset(teams, Team.class)), "priority")
                .groupBy(col("team"), quarter.apply(col("day")).as("quarter"))
                .agg(
                        count("*").as("sales"),
                        sum("cents").as("cents"),
                        max("day").as("latest"))
                .orderBy("team", "quarter")
                .as(Total.class)
                .collectAsList();
    }

    private static Sale saleOf(Order order) {
        return new Sale(order.priority(), order.price().movePointRight(2).longValueExact(), order.day());
    }

    /** One partition column has spaces in its values, and the other has NULL. */
    static void archiveOrders(Session session, Path folder) {
        session.sql("SELECT * EXCEPT (o_orderstatus), nullif(o_orderstatus, 'P') AS status FROM orders")
                .write()
                .partitionBy("status", "o_orderpriority")
                .parquet(folder.toString());
    }

    /** The JVMs that run a function: each one's process id, and whether its own class path has Sinter or this class. */
    static List<Row> placesOfCalls(Session session) {
        session.udf().register("process", (UDF1<Long, Long>) key -> processId(), DataTypes.LongType);
        session.udf().register("installed", (UDF1<Long, Boolean>) key -> isInstalled(), DataTypes.BooleanType);
        return session.sql("SELECT DISTINCT process(o_orderkey), installed(o_orderkey) FROM orders")
                .collectAsList();
    }

    private static long processId() {
        return ProcessHandle.current().pid();
    }

    private static boolean isInstalled() {
        return ClassLoader.getSystemResource("dev/sinter/Session.class") != null
                || ClassLoader.getSystemResource("dev/sinter/spark/cluster/Application.class") != null;
    }
}
