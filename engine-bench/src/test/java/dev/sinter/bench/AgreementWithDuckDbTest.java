package dev.sinter.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Every query that is timed gives DuckDB's rows, in DuckDB's order. None has ties in its order at this scale. */
@ParameterizedClass
@EnumSource(Workload.class)
class AgreementWithDuckDbTest {
    private static final double SCALE = 0.01;
    private static final int THREADS = 2;

    private final Workload workload;
    private final List<Connection> connections = new ArrayList<>();

    AgreementWithDuckDbTest(Workload workload) {
        this.workload = workload;
    }

    @TestFactory
    Stream<DynamicTest> fused() throws SQLException {
        return compareWithDuckDb(MeasuredEngine.FUSED);
    }

    @TestFactory
    Stream<DynamicTest> volcano() throws SQLException {
        return compareWithDuckDb(MeasuredEngine.VOLCANO);
    }

    @AfterEach
    void closeConnections() throws SQLException {
        for (Connection connection : connections) {
            connection.close();
        }
    }

    private Stream<DynamicTest> compareWithDuckDb(MeasuredEngine engine) throws SQLException {
        workload.generateFiles(SCALE);
        Connection duckDb = load(MeasuredEngine.DUCKDB);
        Connection sinter = load(engine);
        return workload.queries().stream()
                .map(query -> dynamicTest(
                        query.name(), () -> assertSameRows(query, rows(sinter, query), rows(duckDb, query))));
    }

    private Connection load(MeasuredEngine engine) throws SQLException {
        Connection connection = engine.connect(THREADS);
        connections.add(connection);
        workload.load(engine, connection, SCALE);
        return connection;
    }

    private static void assertSameRows(
            BenchmarkQuery query, List<List<@Nullable Object>> actual, List<List<@Nullable Object>> expected) {
        assertThat(actual.size()).as("rows of %s", query.name()).isEqualTo(expected.size());
        for (int row = 0; row < expected.size(); row++) {
            assertThat(actual.get(row)).as("columns of %s", query.name()).hasSameSizeAs(expected.get(row));
            for (int column = 0; column < expected.get(row).size(); column++) {
                String place = query.name() + ", row " + (row + 1) + ", column " + (column + 1);
                assertSameValue(
                        place, actual.get(row).get(column), expected.get(row).get(column));
            }
        }
    }

    private static void assertSameValue(String place, @Nullable Object actual, @Nullable Object expected) {
        if (expected instanceof Double inexact && actual instanceof Number number) {
            // DuckDB divides and averages decimals as doubles, where Sinter rounds to six or more places.
            assertThat(number.doubleValue()).as(place).isCloseTo(inexact, within(1e-6 + Math.abs(inexact) * 1e-12));
        } else if (expected instanceof Number && actual instanceof Number) {
            assertThat(new BigDecimal(actual.toString())).as(place).isEqualByComparingTo(expected.toString());
        } else {
            assertThat(actual).as(place).isEqualTo(expected);
        }
    }

    /** Values other than numbers are read as text, because the drivers choose different classes for dates. */
    private static List<List<@Nullable Object>> rows(Connection connection, BenchmarkQuery query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query.sql())) {
            int columns = result.getMetaData().getColumnCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getObject(column) instanceof Number number ? number : result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException failure) {
            throw new SQLException(query.name() + ": " + failure.getMessage(), failure.getSQLState(), failure);
        }
    }
}
