package dev.sinter.analysis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.context.Settings;
import dev.sinter.expression.Expression;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.List;

/** An analyzer over the empty tables {@code t(a int, b int, s string)} and {@code u(a int, c bigint)}. */
abstract class AnalyzerFixture {
    final Catalog catalog = new Catalog();
    final Analyzer analyzer = new Analyzer(
            catalog,
            FunctionRegistry.builtIn(),
            (format, path, options) -> {
                throw SinterException.unsupported("files");
            },
            Settings.defaults());

    AnalyzerFixture() {
        createTable(
                "t", new Field("a", AtomicType.INT), new Field("b", AtomicType.INT), new Field("s", AtomicType.STRING));
        createTable("u", new Field("a", AtomicType.INT), new Field("c", AtomicType.LONG));
    }

    final Table createTable(String name, Field... fields) {
        Table table = new MemoryTable(new Schema(List.of(fields)));
        catalog.create(CatalogEntry.ofTable(EntryName.lasting("default", name), table), true);
        return table;
    }

    final LogicalPlan analyze(LogicalPlan plan) {
        return analyzer.analyze(plan);
    }

    /** The result's columns, as in {@code a int, s string}. */
    final String schema(LogicalPlan plan) {
        return Expression.join(
                analyze(plan).output(),
                ", ",
                column -> column.sql() + " " + column.type().sql());
    }

    /** The analyzed operators, parents first and without ids. */
    final List<String> operators(LogicalPlan plan) {
        return analyze(plan).collect(LogicalPlan.class).stream()
                .map(node -> node.describe().replaceAll("#\\d+", ""))
                .toList();
    }

    /** The topmost operator of a kind in the analyzed plan. */
    final <N> N first(LogicalPlan plan, Class<N> kind) {
        return analyze(plan).collect(kind).get(0);
    }

    final void assertFails(LogicalPlan plan, String sqlState, String message) {
        assertThatThrownBy(() -> analyze(plan))
                .isInstanceOf(SinterException.class)
                .hasMessageContainingAll("(SQLSTATE " + sqlState + ")", message);
    }
}
