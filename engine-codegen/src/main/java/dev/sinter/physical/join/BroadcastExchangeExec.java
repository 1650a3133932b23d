package dev.sinter.physical.join;

import dev.sinter.SinterException;
import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.RuntimeFilter;
import dev.sinter.vector.BatchIterator;
import java.util.List;

/** Collects a join's build side into one table that all workers share. */
public final class BroadcastExchangeExec extends PhysicalPlan {
    private final Attribute word;

    /** {@code word} is the integer column by which the table finds its rows. */
    public BroadcastExchangeExec(Attribute word, PhysicalPlan child) {
        super(child);
        this.word = word;
    }

    int wordPosition() {
        return output().indexOf(word);
    }

    /** The table's memory and time are put down to its join, as those of other joins are. */
    BuildRows collect(JoinExec join, Execution execution) {
        BuildRows rows = execution.keep(this, new BuildRows(output(), wordPosition(), execution.context(join)));
        execution.run(child(0), () -> execution.meter(join).timingSink(rows.newSink()));
        return rows;
    }

    @Override
    public BatchIterator batches(Execution execution) {
        throw SinterException.internal("only a join reads a broadcast");
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return filterChild(column, filter);
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new BroadcastExchangeExec(word, children.get(0));
    }

    @Override
    public String describe() {
        return "BroadcastExchange by " + word;
    }
}
