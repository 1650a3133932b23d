package dev.sinter.physical.join;

import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.runtime.Morsels;
import java.util.List;

/** An inner join without keys that has a morsel for each pair of morsels of two exchanges, which can be read again. */
public final class CartesianProductExec extends JoinExec {
    private final Attribute word;

    /** {@code word} is a column of the build side that is the same in all rows. */
    public CartesianProductExec(JoinSpec spec, Attribute word, ExchangeExec streamed, ExchangeExec build) {
        super(spec, streamed, build);
        this.word = word;
    }

    @Override
    public Morsels prepare(Execution execution) {
        int buildMorsels = execution.keep(this, build().prepare(execution)).count();
        return Morsels.of(streamed().prepare(execution).count() * buildMorsels);
    }

    @Override
    int wordPosition() {
        return build().output().indexOf(word);
    }

    @Override
    BuildSide newBuildSide(Execution execution) {
        int buildMorsels = execution.state(this, Morsels.class).count();
        return new PartitionTables(this, buildMorsels, buildMorsels, execution);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new CartesianProductExec(spec(), word, (ExchangeExec) children.get(0), (ExchangeExec) children.get(1));
    }

    @Override
    public String describe() {
        return describeAs("CartesianProduct");
    }
}
