package orders;

import static dev.sinter.Functions.*;

import dev.sinter.*;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

public class Main {
    record Order(long id, String city, double amount, LocalDate day) {}

    record Total(String city, double total) {}

    public static void main(String[] arguments) {
        List<Order> list = List.of(
                new Order(1, "Oslo", 120.0, LocalDate.of(2025, 1, 15)),
                new Order(2, "Lima", 80.5, LocalDate.of(2025, 3, 2)),
                new Order(3, "Oslo", 30.0, LocalDate.of(2025, 7, 9)),
                new Order(4, "Pune", 500.0, LocalDate.of(2024, 12, 31)),
                new Order(5, "Lima", 200.0, LocalDate.of(2025, 11, 20)));

        try (Session session = Session.create()) {
            Dataset<Order> orders = session.createDataset(list, Order.class);
            List<Total> totals = orders
                    .filter(o -> o.day().getYear() == 2025)
                    .groupBy("city").agg(sum("amount").as("total"))
                    .orderBy(col("total").desc())
                    .as(Total.class).collectAsList();
            long n = orders.filter("city != 'Oslo'").map(o -> new Total(o.city(), o.amount() * 2), Total.class).count();
            orders.createOrReplaceTempView("orders");
            session.sql("SELECT count(*) FROM orders WHERE amount > :least", Map.of("least", 100)).show();

            System.out.println(totals);
            System.out.println(n);
        }
    }
}
