package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Maintenance;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** RESTORE, to the version or the time that a constant gives. */
public record RestoreTable(TableName target, boolean byTime, Expression point) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Field wanted = byTime ? new Field("TIMESTAMP", AtomicType.TIMESTAMP) : new Field("VERSION", AtomicType.LONG);
        Literal given = StoredConstant.ofPartition(point, wanted, session, cancellation);
        if (given.isNull()) {
            throw target.error("42K0E", "The " + wanted.name() + " of RESTORE cannot be NULL");
        }
        long value = given.value().low;
        Maintenance request = byTime
                ? new Maintenance.Restore(-1, Instant.EPOCH.plus(value, ChronoUnit.MICROS))
                : new Maintenance.Restore(value, null);
        return new Maintain(target, request, null).run(session, cancellation);
    }
}
