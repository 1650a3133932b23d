package dev.sinter.spark.catalog;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.printer.Spelling;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * Gives a query Spark's own tables. They are resolved in the application's session, which has their catalogs and
 * temporary views, and become views of the query's private one.
 */
public final class CatalogSpelling implements Spelling {
    private final SparkQuery query;
    private final Map<SparkTable, Source> registered = new HashMap<>();

    public CatalogSpelling(SparkQuery query) {
        this.query = query;
    }

    @Override
    public @Nullable Source relation(LogicalPlan operator) {
        return operator instanceof TableRelation relation && relation.table() instanceof SparkTable table
                ? registered.computeIfAbsent(table, this::register)
                : null;
    }

    private Source register(SparkTable table) {
        table.checkAccess(query.context().settings());
        List<String> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Field field : table.schema().fields()) {
            String name = field.name();
            // A temporary view may have several columns of one name.
            while (!taken.add(Names.key(name))) {
                name += "_";
            }
            columns.add(name);
        }
        Dataset<Row> rows =
                Dataset.ofRows(query.spark(), table.rows().queryExecution().analyzed());
        String view = query.registerView(String.join(".", table.fullName()), rows.toDF(columns.toArray(new String[0])));
        return new Source(view, columns);
    }
}
