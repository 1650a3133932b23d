package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.Listing;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** SHOW TABLES, which lists views too, or SHOW VIEWS. The pattern is a {@link NamePattern}. */
public record ShowTables(boolean onlyViews, @Nullable List<String> schema, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("namespace", AtomicType.STRING),
                new Attribute(onlyViews ? "viewName" : "tableName", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        Predicate<String> wanted = NamePattern.compile(pattern);
        for (Listing entry : listed(session.catalog())) {
            if (wanted.test(entry.name()) && (!onlyViews || entry.view())) {
                rows.append(new Value[] {
                    new Value().setString(entry.schema()),
                    new Value().setString(entry.name()),
                    new Value().setBoolean(entry.temporary())
                });
            }
        }
        return new LocalRelation(columns, rows);
    }

    private List<Listing> listed(Catalog catalog) {
        if (schema == null) {
            return Listing.unqualified(catalog);
        }
        if (catalog.external() == null) {
            throw SinterException.unsupported("this form of SHOW");
        }
        String last = schema.get(schema.size() - 1);
        if (!Names.endsWith(List.of(Catalog.NAME, last), schema)) {
            throw SinterException.unsupported("listing the tables of another catalog than " + Catalog.NAME);
        }
        for (String known : Listing.schemas(catalog)) {
            if (known.equalsIgnoreCase(last)) {
                return Listing.of(catalog, List.of(known, ""));
            }
        }
        throw new SinterException("42704", "The schema " + Names.quote(schema) + " does not exist");
    }
}
