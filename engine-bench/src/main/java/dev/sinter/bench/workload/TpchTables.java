package dev.sinter.bench.workload;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The eight TPC-H tables at one scale, as CSV files that are kept in the build directory between runs. */
final class TpchTables {
    private final double scale;
    private final Path directory;

    TpchTables(double scale) {
        this.scale = scale;
        URI jarOrClasses = URI.create(TpchTables.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        this.directory = Path.of(jarOrClasses).resolveSibling("tpch-data").resolve("scale-" + scale);
    }

    void generateMissingFiles() {
        TpchTable.getTables().parallelStream()
                .filter(table -> !Files.exists(file(table)))
                .forEach(this::generate);
    }

    List<String> loadStatements(MeasuredEngine engine) {
        List<String> statements = new ArrayList<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            statements.addAll(engine.loadCsv(table.getTableName(), columnTypes(table), file(table)));
        }
        return statements;
    }

    /** Returns the statement that makes a temporary view of the table's file. */
    String createView(TpchTable<?> table) {
        return MeasuredEngine.createCsvView(table.getTableName(), columnTypes(table), file(table));
    }

    /** A file gets its name only once it is complete, so an interrupted run leaves no short table. */
    private void generate(TpchTable<?> table) {
        try {
            Path partial = Files.createTempFile(Files.createDirectories(directory), table.getTableName(), ".partial");
            try (Writer writer = Files.newBufferedWriter(partial)) {
                for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                    // The generator ends each line with a separator, which would read as one more column.
                    String line = row.toLine();
                    writer.write(line, 0, line.length() - 1);
                    writer.write('\n');
                }
            }
            Files.move(partial, file(table), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Path file(TpchTable<?> table) {
        return directory.resolve(table.getTableName() + ".csv");
    }

    private static Map<String, String> columnTypes(TpchTable<?> table) {
        Map<String, String> types = new LinkedHashMap<>();
        for (TpchColumn<?> column : table.getColumns()) {
            types.put(column.getColumnName(), sqlType(column));
        }
        return types;
    }

    private static String sqlType(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DATE -> "DATE";
            // The specification's decimals, which the generator calls doubles.
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "STRING";
        };
    }
}
