package dev.sinter.bench.workload;

import dev.sinter.Session;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;

/** The eight TPC-H tables as Parquet files, in a folder that has a subfolder for each. */
public record TpchParquet(Path folder) {
    public void write(double scale) {
        TpchTables tables = new TpchTables(scale);
        tables.generateMissingFiles();
        try (Session session = Session.create()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                session.sql(tables.createView(table));
                session.table(table.getTableName()).write().parquet(pathOf(table));
            }
        }
    }

    public void createViews(Session session) {
        for (TpchTable<?> table : TpchTable.getTables()) {
            session.read().parquet(pathOf(table)).createOrReplaceTempView(table.getTableName());
        }
    }

    private String pathOf(TpchTable<?> table) {
        return folder.resolve(table.getTableName()).toString();
    }
}
