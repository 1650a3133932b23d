package dev.sinter.bench.workload;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A set of tables and the queries to run on them, in order. */
public enum Workload {
    OPERATORS,
    AGGREGATE_LOOPS,
    FUNCTIONS,
    TPCH,
    CHANGED_CONSTANTS;

    public List<BenchmarkQuery> queries() {
        return switch (this) {
            case OPERATORS -> SyntheticTables.operatorQueries();
            case AGGREGATE_LOOPS -> SyntheticTables.aggregateLoops();
            case FUNCTIONS -> FunctionCalls.queries();
            case TPCH -> TpchQueries.all();
            case CHANGED_CONSTANTS -> TpchQueries.withChangedConstants();
        };
    }

    /** Writes the files that {@link #load} reads, unless an earlier run has left them. */
    public void generateFiles(double scale) {
        if (readsFiles()) {
            new TpchTables(scale).generateMissingFiles();
        }
    }

    /** Puts the tables into the connection's memory. Call {@link #generateFiles} first. */
    public void load(MeasuredEngine engine, Connection connection, double scale) throws SQLException {
        List<String> statements = switch (this) {
            case OPERATORS, AGGREGATE_LOOPS -> SyntheticTables.loadStatements(engine, scale);
            case FUNCTIONS -> FunctionCalls.loadStatements(engine, scale);
            case TPCH, CHANGED_CONSTANTS -> new TpchTables(scale).loadStatements(engine);
        };
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private boolean readsFiles() {
        return this == TPCH || this == CHANGED_CONSTANTS;
    }
}
