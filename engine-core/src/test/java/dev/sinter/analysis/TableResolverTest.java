package dev.sinter.analysis;

import static dev.sinter.analysis.Queries.alias;
import static dev.sinter.analysis.Queries.as;
import static dev.sinter.analysis.Queries.cross;
import static dev.sinter.analysis.Queries.row;
import static dev.sinter.analysis.Queries.select;
import static dev.sinter.analysis.Queries.table;
import static dev.sinter.analysis.Queries.where;
import static dev.sinter.analysis.Queries.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.View;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Exists;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableResolverTest extends AnalyzerFixture {
    private CatalogEntry createView(String name, boolean temporary, LogicalPlan query, String... aliases) {
        View view = View.of(query, analyze(query).output(), List.of(aliases), Dialect.of(ZoneId.of("UTC")));
        CatalogEntry entry =
                CatalogEntry.ofView(temporary ? EntryName.temporary(name) : EntryName.lasting("default", name), view);
        catalog.create(entry, true);
        return entry;
    }

    @Test
    void aViewKeepsItsColumnsWhenItsTableIsReplaced() {
        createView("v", true, select("u", "*"), "p", "q");
        Table replaced = createTable(
                "u", new Field("z", AtomicType.INT), new Field("c", AtomicType.INT), new Field("a", AtomicType.INT));
        assertThat(operators(table("v"))).contains("Project [a AS p, CAST(c AS BIGINT) AS q]");
        assertThat(first(table("v"), TableRelation.class).table()).isSameAs(replaced);
        createTable("u", new Field("a", AtomicType.INT));
        assertFails(table("v"), "51024", "`q`");
    }

    @Test
    void aViewOfAnAnalyzedPlanIsCopiedForEachReader() {
        LogicalPlan frame = analyze(select("u", "a"));
        createView("v", true, frame);
        assertThat(analyze(cross(frame, cross(table("v"), table("v")))).output())
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void refusesAViewThatReadsItself() {
        createView("v", true, table("t"));
        createView("w", true, table("v"));
        CatalogEntry cyclic = createView("v", true, where(table("t"), new Exists(table("w"))));
        assertThatThrownBy(() -> analyzer.checkNotRecursive(cyclic)).hasMessageContaining("42K0H");
        assertFails(table("w"), "42K0H", "reads itself");
    }

    @Test
    void aViewSeesNeitherCtesNorLaterTemporaryViews() {
        createView("v", false, table("u"));
        createView("u", true, row(as(1, "other")));
        assertThat(schema(table("u"))).isEqualTo("other int");
        assertThat(schema(with(alias(row(1), "u"), table("v")))).isEqualTo("a int, c bigint");
    }

    @Test
    void cachedRowsStandInForAViewUntilTheyAreRemoved() {
        CatalogEntry view = createView("v", true, select("t", "a"));
        Table rows = new MemoryTable(view.schema());
        catalog.replace(view, view.withCache(rows));
        assertThat(first(table("v"), TableRelation.class).table()).isSameAs(rows);
        catalog.create(catalog.get(List.of("v")).withCache(null), true);
        assertThat(first(table("v"), TableRelation.class).name()).isEqualTo("t");
    }
}
