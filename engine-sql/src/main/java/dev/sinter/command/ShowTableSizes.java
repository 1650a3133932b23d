package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.StoredSize;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.Predicate;

/** SHOW TABLES EXTENDED: the rows and bytes that each table or cache holds in memory, and NULL for all else. */
public record ShowTableSizes(String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("namespace", AtomicType.STRING),
                new Attribute("tableName", AtomicType.STRING),
                new Attribute("isTemporary", AtomicType.BOOLEAN),
                new Attribute("rows", AtomicType.LONG),
                new Attribute("bytes", AtomicType.LONG));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        Predicate<String> wanted = NamePattern.compile(pattern);
        for (CatalogEntry entry : session.catalog().entries()) {
            if (wanted.test(entry.name())) {
                Value[] row = Value.row(columns.size());
                row[0].setString(entry.id().schema());
                row[1].setString(entry.name());
                row[2].setBoolean(entry.temporary());
                StoredSize stored = entry.cache() != null ? entry.cache().stored() : entry.ownRows();
                if (stored != null) {
                    row[3].setLong(stored.rows());
                    row[4].setLong(stored.bytes());
                } else {
                    row[3].setNull();
                    row[4].setNull();
                }
                rows.append(row);
            }
        }
        return new LocalRelation(columns, rows);
    }
}
