package dev.sinter.physical;

import dev.sinter.SinterException;
import dev.sinter.expression.Facts;
import dev.sinter.plan.TableWrite;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.vector.BatchIterator;
import java.util.List;

/** Runs its input into the sinks of a writer that has begun, and commits. It has no morsels; its state is the count. */
public final class TableWriteExec extends PhysicalPlan implements Stateful<Long> {
    private final TableWrite write;

    public TableWriteExec(TableWrite write, PhysicalPlan input) {
        super(List.of(input), List.of(), Facts.NONE);
        this.write = write;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        TableWriter writer = write.writer();
        OperatorMeter meter = driver.meter(this);
        OrderedWrite ordered = writer.ordered();
        if (ordered != null) {
            driver.write(child(0), ordered, meter);
        } else {
            driver.run(child(0), () -> meter.timingSink(writer.newSink()));
        }
        long start = meter.start();
        driver.keep(this, write.commit());
        meter.stop(start);
        return Morsels.of(0);
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        throw SinterException.internal("a write has no rows to read");
    }

    /** Its metrics count the rows that it writes. */
    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new TableWriteExec(write, children.get(0));
    }

    @Override
    public String describe() {
        return write.describe();
    }
}
