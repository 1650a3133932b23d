package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.rule.NodeKinds;
import java.util.List;

/**
 * A recursive CTE: the rows of the anchor, then those of the step run again and again until it gives none. The step
 * reads the last round's rows through a {@link PreviousRound} of the same id. Nothing is proven about the output, since
 * what holds in one round need not hold in the next.
 */
public final class Recursion extends BinaryNode {
    /** How far a recursion may go before it is taken to be endless. The anchor is the first level. */
    public record Limits(int levels, long rows) {
        /** Spark's. */
        public static final Limits DEFAULT = new Limits(100, 1_000_000);
    }

    private final long id;
    private final Limits limits;
    private final List<Attribute> attributes;

    /** Both inputs have the types of the attributes, which are this operator's own. */
    public Recursion(long id, Limits limits, List<Attribute> attributes, LogicalPlan anchor, LogicalPlan step) {
        super(anchor, step);
        this.id = id;
        this.limits = limits;
        this.attributes = attributes;
    }

    public long id() {
        return id;
    }

    public Limits limits() {
        return limits;
    }

    public LogicalPlan withOutput(List<Attribute> newAttributes) {
        return new Recursion(id, limits, newAttributes, left(), right()).at(origin());
    }

    public LogicalPlan withoutRowLimit() {
        return new Recursion(id, new Limits(limits.levels(), Long.MAX_VALUE), attributes, left(), right()).at(origin());
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Recursion(id, limits, attributes, newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.RECURSION;
    }

    @Override
    protected List<?> properties() {
        return List.of(id, limits, attributes);
    }

    @Override
    public String describe() {
        return "Recursion " + id + ", " + attributes;
    }
}
