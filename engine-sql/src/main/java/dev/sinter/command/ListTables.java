package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Listing;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;

/** The catalog's entries, under the column names of Spark's {@code catalog().listTables()}. */
public record ListTables() implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("name", AtomicType.STRING),
                new Attribute("tableType", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        for (CatalogEntry entry : session.catalog().entries()) {
            rows.append(new Value[] {
                new Value().setString(entry.name()),
                new Value().setString(typeOf(entry)),
                new Value().setBoolean(entry.temporary())
            });
        }
        for (Listing table :
                session.catalog().external() == null ? List.<Listing>of() : Listing.unqualified(session.catalog())) {
            if (table.entry() == null) {
                rows.append(new Value[] {
                    new Value().setString(table.name()),
                    new Value().setString(table.temporary() ? "TEMPORARY" : table.view() ? "VIEW" : "EXTERNAL"),
                    new Value().setBoolean(table.temporary())
                });
            }
        }
        return new LocalRelation(columns, rows);
    }

    private static String typeOf(CatalogEntry entry) {
        if (entry.temporary()) {
            return "TEMPORARY";
        }
        return entry.view() != null ? "VIEW" : entry.ownRows() != null ? "MANAGED" : "EXTERNAL";
    }
}
