package dev.sinter.bench.workload;

import java.util.List;

/**
 * Statements over the files of a {@link JobFolder}, valid in both Sinter and DuckDB. {@code $IN} stands for the folder of
 * the input, and {@code $OUT} for an empty one.
 *
 * @param timed what is measured
 * @param after what checks the outcome and clears it away
 */
public record FileJob(String name, List<String> timed, List<String> after) {
    private static final String ALL = "SELECT * FROM '$IN/requests.parquet'";

    /** Steps that are repeated in one JVM. */
    public static List<FileJob> steps() {
        String totals = "SELECT verb, count(*), sum(size) AS checked FROM '$IN/requests.%s' GROUP BY verb";
        return List.of(
                new FileJob(
                        "`COPY` to one Parquet file", List.of(copy(ALL, "all.parquet")), List.of(check("all.parquet"))),
                new FileJob("`COPY` to one CSV file", List.of(copy(ALL, "all.csv")), List.of(check("all.csv"))),
                job("Aggregate over JSON lines", totals.formatted("jsonl")),
                job("Aggregate over detected CSV", totals.formatted("csv")),
                new FileJob(
                        "`CREATE TABLE AS` from Parquet",
                        List.of("CREATE TABLE loaded AS " + ALL),
                        List.of("SELECT sum(size) + count(term) AS checked FROM loaded", "DROP TABLE loaded")),
                new FileJob(
                        "TPC-H from Parquet",
                        TpchQueries.all().stream().map(BenchmarkQuery::sql).toList(),
                        List.of()));
    }

    /** Jobs that each get a JVM of their own. */
    public static List<FileJob> wholeJobs() {
        return List.of(
                job("Report on Parquet", """
                        SELECT verb, code, sum(price), count(*) AS checked FROM '$IN/requests.parquet'
                        GROUP BY verb, code ORDER BY verb, code"""),
                job("Report with a join", """
                        SELECT region, plan, sum(price), count(*) AS checked
                        FROM '$IN/requests.parquet' JOIN '$IN/customers.parquet' USING (customer)
                        GROUP BY region, plan ORDER BY region, plan"""),
                conversion("CSV to Parquet", "SELECT * FROM '$IN/requests.csv'"),
                conversion("JSON to Parquet", "SELECT * FROM '$IN/requests.jsonl'"),
                new FileJob(
                        "Parquet to CSV",
                        List.of(copy(ALL + " WHERE code < 400", "all.csv")),
                        List.of(check("all.csv"))),
                conversion("Sort and write", ALL + " ORDER BY url, id"),
                new FileJob(
                        "Write partitions",
                        List.of(copy("SELECT *, CAST(moment AS DATE) AS day FROM '$IN/requests.parquet'", "days")
                                + " (FORMAT parquet, PARTITION_BY (day))"),
                        List.of(check("days/*/*.parquet"))),
                new FileJob(
                        "Pipeline of four statements",
                        List.of(
                                "CREATE TABLE known AS " + ALL + " WHERE customer IS NOT NULL",
                                """
                                CREATE TABLE largest AS SELECT * FROM known
                                QUALIFY row_number() OVER (PARTITION BY customer ORDER BY size DESC, id) = 1""",
                                """
                                CREATE TABLE usage AS SELECT customer, sum(price) AS paid, count(DISTINCT url) AS urls
                                FROM known GROUP BY customer""",
                                copy("""
                                        SELECT name, size, term, paid, urls FROM '$IN/customers.parquet'
                                        JOIN largest USING (customer) JOIN usage USING (customer)""", "all.parquet")),
                        List.of(check("all.parquet"))));
    }

    private static FileJob job(String name, String query) {
        return new FileJob(name, List.of(query), List.of());
    }

    private static FileJob conversion(String name, String query) {
        return new FileJob(name, List.of(copy(query, "all.parquet")), List.of(check("all.parquet")));
    }

    private static String copy(String query, String file) {
        return "COPY (" + query + ") TO '$OUT/" + file + "'";
    }

    private static String check(String file) {
        return "SELECT sum(size) + count(term) AS checked FROM '$OUT/" + file + "'";
    }
}
