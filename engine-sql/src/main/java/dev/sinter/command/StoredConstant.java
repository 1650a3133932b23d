package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.cast.StoreAssignment;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.util.List;

/** Computes an expression that reads no column, such as a partition's value, as a table's column stores it. */
final class StoredConstant {
    private StoredConstant() {}

    static Literal of(Expression written, Field column, Environment session, Cancellation cancellation) {
        LogicalPlan given =
                session.analyzer(cancellation).analyze(new Select(List.of(written), LocalRelation.oneRow()));
        if (given.output().size() != 1) {
            throw new SinterException("42601", "The column " + Names.quote(column.name()) + " needs one value")
                    .at(written.origin());
        }
        // A bare literal may be a word such as 'today', which only a cast of the literal itself reads.
        Expression source =
                written instanceof Literal ? written : given.output().get(0);
        Expression cast = StoreAssignment.cast(
                        source, column.type(), session.settings().dialect())
                .at(written.origin());
        LogicalPlan analyzed = new Project(List.of(new Alias(cast, column.name())), given);
        if (column.limit() != null) {
            Expression fitted = LimitedText.stored(analyzed.output().get(0), column.limit(), column.name());
            analyzed = new Project(List.of(new Alias(fitted, column.name())), analyzed);
        }
        Value value = new Value();
        session.read(
                analyzed,
                batch -> value.copyFrom(
                        batch.columns[0].read(0, new Value()), column.type().layout()),
                cancellation);
        return new Literal(value, column.type());
    }
}
