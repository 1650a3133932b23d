package dev.sinter.bench.workload;

import java.util.List;

/** Twenty common functions, each over every row of one table, with only their greatest result kept. */
final class FunctionCalls {
    private static final long ROWS_AT_SCALE_ONE = 4_000_000;

    private static final List<String> CALLS = List.of(
            "substr(name, 6, 8)",
            "upper(name)",
            "lower(name)",
            "concat(name, '/', digits)",
            "length(name)",
            "trim(name)",
            "replace(name, '7', 'seven')",
            "instr(name, '42')",
            "lpad(digits, 12, '0')",
            "split_part(name, ' ', 2)",
            "year(day)",
            "month(moment)",
            "hour(moment)",
            "CAST(date_trunc('month', moment) AS DATE)",
            "last_day(day)",
            "CAST(digits AS BIGINT)",
            "CAST(number AS STRING)",
            "CAST(day AS STRING)",
            "CAST(real AS DECIMAL(12, 3))",
            "round(real, 1)");

    private FunctionCalls() {}

    /** The strings are all different, so that no engine can call a function once for each entry of a dictionary. */
    static List<String> loadStatements(MeasuredEngine engine, double scale) {
        String second = engine == MeasuredEngine.DUCKDB ? "to_seconds(number)" : "make_dt_interval(0, 0, 0, number)";
        return List.of("""
                CREATE TABLE samples AS
                SELECT number,
                       concat('Item ', number, ' of Lot ', number %% 977, ' ') AS name,
                       CAST(number AS STRING) AS digits,
                       DATE '1990-01-01' + CAST(number %% 15000 AS INT) AS day,
                       TIMESTAMP '2000-01-01 00:00:00' + %s AS moment,
                       CAST(number AS DOUBLE) / 1021 AS real
                FROM (SELECT id * 48271 %% 999999937 AS number FROM %s) AS numbers""".formatted(second, engine.range(Math.round(ROWS_AT_SCALE_ONE * scale))));
    }

    static List<BenchmarkQuery> queries() {
        return CALLS.stream()
                .map(call -> new BenchmarkQuery("`" + call + "`", "SELECT max(" + call + ") FROM samples"))
                .toList();
    }
}
