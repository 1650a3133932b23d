package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** DESCRIBE of a table, a view or a query: each column's name and type. Comments are not kept, so they are NULL. */
public record Describe(LogicalPlan query) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = new ArrayList<>();
        for (String name : List.of("col_name", "data_type", "comment")) {
            columns.add(new Attribute(name, AtomicType.STRING));
        }
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        for (Attribute column : session.analyzer(cancellation).analyze(query).output()) {
            TextLimit limit = column.limit();
            rows.append(new Value[] {
                new Value().setString(column.name()),
                new Value().setString(limit == null ? column.type().sql() : limit.sql()),
                new Value().setNull()
            });
        }
        return new LocalRelation(columns, rows);
    }
}
