package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryPool;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;

/** SHOW MEMORY: the bytes that all sessions may hold together, and those that they do. */
public record ShowMemory() implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<Attribute> columns = List.of(
                new Attribute("limit", AtomicType.LONG),
                new Attribute("stored", AtomicType.LONG),
                new Attribute("working", AtomicType.LONG));
        MemoryPool pool = MemoryPool.process();
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        rows.append(new Value[] {
            new Value().setLong(pool.limit()), new Value().setLong(pool.stored()), new Value().setLong(pool.working())
        });
        return new LocalRelation(columns, rows);
    }
}
