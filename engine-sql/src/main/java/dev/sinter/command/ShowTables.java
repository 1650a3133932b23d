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
public record ShowTables(boolean onlyViews, @Nullable SchemaName schema, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("namespace", AtomicType.STRING),
                new Attribute(onlyViews ? "viewName" : "tableName", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        for (Listing entry : list(session.catalog())) {
            rows.append(new Value[] {
                new Value().setString(entry.schema()),
                new Value().setString(Names.key(entry.name())),
                new Value().setBoolean(entry.temporary())
            });
        }
        return new LocalRelation(columns, rows);
    }

    /** What matches in the schema, or with null in the current one, and then among the temporary views. */
    public List<Listing> list(Catalog catalog) {
        Predicate<String> wanted = NamePattern.compile(pattern);
        return all(catalog).stream()
                .filter(entry -> wanted.test(entry.name()) && (!onlyViews || entry.view()))
                .toList();
    }

    private List<Listing> all(Catalog catalog) {
        if (schema == null) {
            new SchemaName(List.of(catalog.currentSchema()), null).existingIn(catalog);
            return Listing.unqualified(catalog);
        }
        if (catalog.external() != null
                && schema.parts().size() > 1
                && !schema.parts().get(0).equalsIgnoreCase(Catalog.NAME)) {
            throw SinterException.unsupported("listing the tables of another catalog than " + Catalog.NAME)
                    .at(schema.origin());
        }
        String name = schema.simple().equals(Catalog.GLOBAL_TEMP) ? Catalog.GLOBAL_TEMP : schema.existingIn(catalog);
        return Listing.of(catalog, List.of(name, ""));
    }
}
