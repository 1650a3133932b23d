package dev.sinter.bench.workload;

import java.util.List;

/** Tables computed from a range of numbers, and queries that each spend their time in one operator. */
final class SyntheticTables {
    private static final long SALES_AT_SCALE_ONE = 10_000_000;
    private static final long SALES_PER_PRODUCT = 100;

    private SyntheticTables() {}

    /** Multiplying by large primes scatters the values, so that no engine can skip chunks or find them sorted. */
    static List<String> loadStatements(MeasuredEngine engine, double scale) {
        long sales = Math.max(SALES_PER_PRODUCT, Math.round(SALES_AT_SCALE_ONE * scale));
        long products = sales / SALES_PER_PRODUCT;
        String createSales = """
                CREATE TABLE sales AS
                SELECT id,
                       id * 2654435761 %% 4294967291 %% %d AS product,
                       CAST(id * 40503 %% 65521 %% 100 AS INT) AS store,
                       CAST(id * 48271 %% 2147483647 %% 50 + 1 AS INT) AS quantity,
                       id * 1103515245 %% 2147483629 %% 100000 AS price,
                       CAST(id * 69069 %% 4294967291 AS DOUBLE) / 1000000 AS weight
                FROM %s""".formatted(products, engine.range(sales));
        String createProducts = """
                CREATE TABLE products AS
                SELECT id, CAST(id * 7919 %% 20 AS INT) AS category, id * 104729 %% 1000 AS cost
                FROM %s""".formatted(engine.range(products));
        return List.of(createSales, createProducts);
    }

    static List<BenchmarkQuery> operatorQueries() {
        return List.of(
                new BenchmarkQuery(
                        "filter and sum", "SELECT sum(price * quantity) FROM sales WHERE store < 50 AND price > 1000"),
                new BenchmarkQuery(
                        "grouping, few groups",
                        "SELECT store, count(*), sum(price) FROM sales GROUP BY store ORDER BY store"),
                new BenchmarkQuery("grouping, many groups", """
                        SELECT count(*), max(total)
                        FROM (SELECT product, sum(price) AS total FROM sales GROUP BY product) AS totals"""),
                new BenchmarkQuery("join", """
                        SELECT count(*), sum(price - cost)
                        FROM sales JOIN products ON product = products.id
                        WHERE category < 10"""),
                new BenchmarkQuery("sort", "SELECT price, id FROM sales WHERE store < 20 ORDER BY price, id"));
    }

    static List<BenchmarkQuery> aggregateLoops() {
        return List.of(
                new BenchmarkQuery("sum of int", "SELECT sum(quantity) FROM sales"),
                new BenchmarkQuery("sum of bigint", "SELECT sum(price) FROM sales"),
                new BenchmarkQuery("sum of products", "SELECT sum(store * quantity) FROM sales"),
                new BenchmarkQuery("min and max", "SELECT min(store + quantity), max(store + quantity) FROM sales"),
                new BenchmarkQuery("sum of square roots", "SELECT sum(sqrt(weight * weight + 1)) FROM sales"),
                new BenchmarkQuery("filtered count", "SELECT count(*) FROM sales WHERE quantity < 25"));
    }
}
