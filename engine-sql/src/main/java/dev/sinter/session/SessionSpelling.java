package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.View;
import dev.sinter.command.DerivedRows;
import dev.sinter.command.FileSpelling;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.cost.PlanEquivalence;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.printer.Spelling;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells the leaves of a plan for a reader with this session's tables: by name where they have one, files by their
 * path, and a few rows in memory as VALUES.
 */
public final class SessionSpelling implements Spelling {
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_VALUES = 200_000;

    private final SessionState session;
    private final List<CatalogEntry> entries;
    private final Map<List<Object>, ColumnarBatch> copied = new HashMap<>();

    public SessionSpelling(SessionState session) {
        this.session = session;
        this.entries = new ArrayList<>(session.catalog().entries());
    }

    @Override
    public Dialect dialect() {
        return session.settings().dialect();
    }

    @Override
    public @Nullable Source relation(LogicalPlan operator) {
        TableRelation leaf = dataOf(operator);
        if (leaf == null) {
            return null;
        }
        Table table = leaf.current(new HashMap<>());
        boolean bare = operator instanceof TableRelation;
        for (CatalogEntry entry : entries) {
            if (bare && (table.equals(entry.table()) || table.equals(entry.cache()))) {
                return named(entry);
            }
        }
        if (leaf.followsName()) {
            return null;
        }
        for (CatalogEntry entry : entries) {
            View view = entry.view();
            if (view != null
                    && view.query().resolved()
                    && dataOf(view.query()) != null
                    && PlanEquivalence.holdsForOneDraw(view.query(), operator)) {
                return named(entry);
            }
        }
        String files = bare ? FileSpelling.of(table, session) : null;
        return files == null ? null : new Source(files, namesOf(table.schema()));
    }

    @Override
    public @Nullable LogicalPlan replacement(LogicalPlan operator) {
        boolean objects = operator instanceof Project project && project.role() == Project.Role.SERIALIZE;
        if (!((objects ? operator.child(0) : operator) instanceof TableRelation leaf)
                || leaf.followsName()
                || !DerivedRows.inputsOf(leaf.table()).isEmpty()
                || !(objects || leaf.table().isSelfContained())) {
            return null;
        }
        List<Object> key = List.of(leaf.table(), objects);
        return new LocalRelation(operator.output(), copied.computeIfAbsent(key, unused -> copy(operator, leaf.name())));
    }

    /** The table below a plan that does no more than pick, rename or decode its columns, or else null. */
    private static @Nullable TableRelation dataOf(LogicalPlan plan) {
        LogicalPlan below = plan;
        while (below instanceof Project project && computesNothing(project)) {
            below = project.child();
        }
        return below instanceof TableRelation leaf ? leaf : null;
    }

    private static boolean computesNothing(Project project) {
        boolean picks = project.role() == Project.Role.PLAIN;
        for (NamedExpression column : project.columns()) {
            picks = picks && column.unaliased() instanceof Attribute;
        }
        return picks || project.role() == Project.Role.SERIALIZE;
    }

    private Source named(CatalogEntry entry) {
        EntryName id = entry.id();
        // Outside the default schema a name says its schema, so that the text means the same after USE.
        boolean bare = id.schema().isEmpty()
                || (id.schema().equals(Catalog.DEFAULT_SCHEMA)
                        && entry.equals(session.catalog().find(List.of(id.name()))));
        List<String> name = bare ? List.of(id.name()) : List.of(id.schema(), id.name());
        return new Source(Names.quote(name), namesOf(entry.schema()));
    }

    private static List<String> namesOf(Schema schema) {
        List<String> names = new ArrayList<>();
        for (Field field : schema.fields()) {
            names.add(field.name());
        }
        return names;
    }

    private ColumnarBatch copy(LogicalPlan data, String name) {
        int most = Math.min(MOST_ROWS, MOST_VALUES / Math.max(1, data.output().size()));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(data.output()), 0);
        try (GuardedCursor cursor = session.execute(new Limit(most + 1L, 0, data), new Cancellation())) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows.appendRange(batch, 0, batch.size);
            }
        }
        if (rows.size > most) {
            throw SinterException.unsupported("printing more than " + most + " rows of " + Names.quote(name)
                    + " as SQL while they have no name; make them a temporary view");
        }
        return rows;
    }
}
