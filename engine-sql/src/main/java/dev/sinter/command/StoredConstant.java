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
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.List;

/** Computes an expression that reads no column, such as a partition's value, as a table's column stores it. */
final class StoredConstant {
    private StoredConstant() {}

    /** Spark casts the text of a partition's value, so 1.5 does not name the partition 1, whose rows might be deleted. */
    static Literal ofPartition(Expression written, Field column, Environment session, Cancellation cancellation) {
        Literal stored = of(written, column, session, cancellation);
        if (stored.isNull() || !column.type().isIntegral()) {
            return stored;
        }
        DataType type = analyzed(written, session, cancellation).output().get(0).type();
        if (!type.isNumeric() || type.isIntegral()) {
            return stored;
        }
        Literal given = of(written, new Field(column.name(), type), session, cancellation);
        String text = ValueText.of(given.value(), type, session.settings().timeZone());
        return new BigDecimal(text).stripTrailingZeros().scale() <= 0
                ? stored
                : of(Literal.of(text).at(written.origin()), column, session, cancellation);
    }

    private static LogicalPlan analyzed(Expression written, Environment session, Cancellation cancellation) {
        return session.analyzer(cancellation).analyze(new Select(List.of(written), LocalRelation.oneRow()));
    }

    static Literal of(Expression written, Field column, Environment session, Cancellation cancellation) {
        LogicalPlan given = analyzed(written, session, cancellation);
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
