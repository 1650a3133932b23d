package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Predicate;

/** SHOW TABLES, which lists views too, or SHOW VIEWS. The pattern is a {@link NamePattern}. */
public record ShowTables(boolean onlyViews, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("namespace", AtomicType.STRING),
                new Attribute(onlyViews ? "viewName" : "tableName", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        Predicate<String> wanted = NamePattern.compile(pattern);
        for (CatalogEntry entry : session.catalog().entries()) {
            if (wanted.test(entry.name()) && (!onlyViews || entry.temporary() || entry.view() != null)) {
                rows.append(new Value[] {
                    new Value().setString(entry.temporary() ? "" : Catalog.SCHEMA),
                    new Value().setString(entry.name()),
                    new Value().setBoolean(entry.temporary())
                });
            }
        }
        return new LocalRelation(columns, rows);
    }
}
