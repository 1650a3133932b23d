package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Union;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Turns VALUES into the rows themselves, or into a union of one-row selects if some value is not a constant. */
final class InlineTableResolver {
    private InlineTableResolver() {}

    static Relation resolve(InlineTable table, AnalysisContext environment) {
        Scope scope = Scope.of(environment);
        List<Expression> first = table.rows().get(0);
        List<List<Expression>> rows = new ArrayList<>();
        boolean constant = true;
        for (List<Expression> written : table.rows()) {
            if (written.size() != first.size()) {
                throw new SinterException(
                                "42000",
                                "Row " + (rows.size() + 1) + " of VALUES has " + written.size()
                                        + " columns, but the first has " + first.size())
                        .named("INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH")
                        .at(written.isEmpty() ? null : written.get(0).origin());
            }
            List<Expression> row = ExpressionResolver.resolveAll(written, scope);
            for (Expression value : row) {
                if (!(value instanceof Literal) && !value.foldable()) {
                    Placement.requireScalar(value, "VALUES");
                    constant = false;
                }
            }
            rows.add(row);
        }
        List<Attribute> columns = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
            String name = first.get(i) instanceof Alias alias ? alias.name() : "col" + (i + 1);
            columns.add(new Attribute(name, typeOf(rows, i, scope.dialect())));
        }
        return Relation.of(constant ? fold(rows, columns, scope) : union(rows, columns, scope.dialect()));
    }

    /** Unlike in a union, text does not take the type of the other values. */
    private static DataType typeOf(List<List<Expression>> rows, int column, Dialect dialect) {
        DataType type = AtomicType.NULL;
        for (List<Expression> row : rows) {
            DataType next = row.get(column).type();
            DataType common = Coercion.commonTypeApartFromText(type, next, dialect);
            if (common == null) {
                throw new SinterException(
                                "42000",
                                "Column " + (column + 1) + " of VALUES mixes the types " + type.sql() + " and "
                                        + next.sql())
                        .named("INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE")
                        .at(row.get(column).origin());
            }
            type = common;
        }
        return type;
    }

    private static LogicalPlan fold(List<List<Expression>> rows, List<Attribute> columns, Scope scope) {
        ColumnarBatch batch = ColumnarBatch.of(Expression.typesOf(columns), rows.size());
        Value[] values = new Value[columns.size()];
        List<List<Expression>> sources = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            sources.add(new ArrayList<>());
        }
        for (List<Expression> row : rows) {
            for (int i = 0; i < values.length; i++) {
                Expression value = Casts.to(row.get(i), columns.get(i).type(), scope.dialect());
                values[i] = Constants.fold(value, scope.environment().cancellation())
                        .value();
                if (values[i].isNull
                        || !(row.get(i) instanceof Literal)
                        || value.type().layout() == Layout.NESTED) {
                    sources.get(i).add(value);
                }
            }
            batch.append(values);
        }
        return new LocalRelation(columns, batch, sources);
    }

    private static LogicalPlan union(List<List<Expression>> rows, List<Attribute> columns, Dialect dialect) {
        List<LogicalPlan> selects = new ArrayList<>();
        for (List<Expression> row : rows) {
            List<Alias> values = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                values.add(new Alias(
                        Casts.to(row.get(i), columns.get(i).type(), dialect),
                        columns.get(i).name()));
            }
            selects.add(new Project(values, LocalRelation.oneRow()));
        }
        return selects.size() == 1 ? selects.get(0) : new Union(selects, columns);
    }
}
