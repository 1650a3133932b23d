package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the queries of at most one row from which variables and clauses take their values. */
public final class SingleRow {
    private SingleRow() {}

    /** An unresolved query for the values of some expressions. */
    public static LogicalPlan of(List<Expression> values) {
        return new Select(values, LocalRelation.oneRow());
    }

    /**
     * As {@link dev.sinter.analysis.Analyzer#constant}, but the value may also be one that is only fixed for the statement,
     * such as {@code current_date()}.
     */
    public static Literal constant(Expression written, String role, Environment session, Cancellation cancellation) {
        try {
            return session.analyzer(cancellation).constant(written, role);
        } catch (SinterException e) {
            if (!e.sqlState().equals("42K0E") || hasSubquery(written)) {
                throw e;
            }
            LogicalPlan query = session.analyzer(cancellation).analyze(of(List.of(written)));
            boolean isFixed = query instanceof Project
                    && query.child(0) instanceof LocalRelation
                    && query.expressions().get(0).deterministic();
            if (!isFixed) {
                throw e;
            }
            return read(query, written.origin(), session, cancellation).get(0);
        }
    }

    static boolean hasSubquery(Expression written) {
        return DeepStack.callIf(written.isLarge(), () -> written.exists(SubqueryExpression.class::isInstance));
    }

    /** An analyzed query's row, cast to the fields' types. It is all NULL if there is none. */
    static List<Literal> readAs(
            List<Field> fields, LogicalPlan analyzed, Origin place, Environment session, Cancellation cancellation) {
        LogicalPlan rows = session.analyzer(cancellation).analyze(new UnresolvedLimit(Literal.of(2), null, analyzed));
        List<NamedExpression> casts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Expression value = rows.output().get(i);
            if (!value.type().equals(field.type()) && !CastRules.canCast(value.type(), field.type())) {
                throw new SinterException(
                                "42K09",
                                "The variable " + Names.quote(field.name()) + " is "
                                        + field.type().sql() + ", to which "
                                        + value.type().sql() + " cannot be cast")
                        .at(place);
            }
            // As in Spark, this cast is strict even with ANSI mode off.
            value = Casts.to(value, field.type(), session.settings().timeZone());
            if (field.limit() != null) {
                value = LimitedText.stored(value, field.limit(), field.name());
            }
            casts.add(new Alias(value, field.name()));
        }
        return read(new Project(casts, rows), place, session, cancellation);
    }

    private static List<Literal> read(
            LogicalPlan analyzed, @Nullable Origin place, Environment session, Cancellation cancellation) {
        List<Attribute> columns = analyzed.output();
        List<Literal> row = new ArrayList<>();
        try {
            session.read(
                    analyzed,
                    batch -> {
                        if (batch.size > (row.isEmpty() ? 1 : 0)) {
                            throw new SinterException("21000", "A query that sets variables gave more than one row")
                                    .named("ROW_SUBQUERY_TOO_MANY_ROWS");
                        }
                        for (int i = 0; i < columns.size() && batch.size == 1; i++) {
                            row.add(new Literal(
                                    batch.columns[i].read(0, new Value()),
                                    columns.get(i).type()));
                        }
                    },
                    cancellation);
        } catch (SinterException e) {
            throw e.at(place);
        }
        for (int i = row.size(); i < columns.size(); i++) {
            row.add(Literal.nullOf(columns.get(i).type()));
        }
        return row;
    }
}
