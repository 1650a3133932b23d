package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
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
        List<Expression> casts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            casts.add(new Alias(new UnresolvedCast(analyzed.output().get(i), field.type()).at(place), field.name()));
        }
        LogicalPlan query = new Select(casts, new UnresolvedLimit(Literal.of(2), null, analyzed));
        List<Literal> row = read(session.analyzer(cancellation).analyze(query), place, session, cancellation);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.limit() != null) {
                Expression fitted = LimitedText.stored(row.get(i), field.limit(), field.name());
                row.set(i, session.analyzer(cancellation).constant(fitted.at(place), field.name()));
            }
        }
        return row;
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
                            throw new SinterException("21000", "A query that sets variables gave more than one row");
                        }
                        for (int i = 0; i < columns.size() && batch.size == 1; i++) {
                            row.add(new Literal(batch.columns[i].read(0, new Value()), columns.get(i).type()));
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
