package dev.sinter.bench.workload;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** An engine under measurement, and the few statements that differ between the dialects. */
public enum MeasuredEngine {
    DEFAULT("Default", "jdbc:sinter:codegen=on"),
    FUSED("Fused", "jdbc:sinter:codegen=strict"),
    VOLCANO("Volcano", "jdbc:sinter:codegen=off"),
    DUCKDB("DuckDB", "jdbc:duckdb:");

    private final String title;
    private final String url;

    MeasuredEngine(String title, String url) {
        this.title = title;
        this.url = url;
    }

    public String title() {
        return title;
    }

    /** Opens an empty in-memory database. */
    public Connection connect(int threads) throws SQLException {
        if (this != DUCKDB) {
            return DriverManager.getConnection(url + ";time_zone=UTC;threads=" + threads);
        }
        Properties settings = new Properties();
        settings.setProperty("threads", Integer.toString(threads));
        return DriverManager.getConnection(url, settings);
    }

    /** A relation of the given number of rows, counted from zero in the column {@code id}. */
    String range(long rows) {
        return "range(" + rows + ")" + (this == DUCKDB ? " AS numbers(id)" : "");
    }

    /** The statements that read a file without a header, separated by bars, into memory. */
    List<String> loadCsv(String table, Map<String, String> columnTypes, Path file) {
        if (this == DUCKDB) {
            return List.of(
                    "CREATE TABLE %s (%s)".formatted(table, columnList(columnTypes)),
                    "COPY %s FROM '%s' (DELIMITER '|', HEADER false)"
                            .formatted(table, file.toString().replace("'", "''")));
        }
        return List.of(createCsvView(table, columnTypes, file), "CACHE TABLE " + table);
    }

    /** Sinter's statement that names such a file without reading it. */
    static String createCsvView(String table, Map<String, String> columnTypes, Path file) {
        return "CREATE TEMPORARY VIEW %s (%s) USING csv OPTIONS (path '%s', sep '|', header 'false')"
                .formatted(
                        table,
                        columnList(columnTypes),
                        file.toString().replace("\\", "\\\\").replace("'", "\\'"));
    }

    private static String columnList(Map<String, String> columnTypes) {
        return columnTypes.entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue())
                .collect(Collectors.joining(", "));
    }
}
