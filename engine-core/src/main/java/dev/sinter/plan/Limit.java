package dev.sinter.plan;

import dev.sinter.rule.NodeKinds;
import java.util.List;

/** Skips {@code offset} rows, then gives at most {@code count}. */
public final class Limit extends UnaryNode {
    /** The count of an OFFSET without a LIMIT. */
    public static final long ALL = Long.MAX_VALUE;

    private final long count;
    private final long offset;

    public Limit(long count, long offset, LogicalPlan child) {
        super(child);
        this.count = count;
        this.offset = offset;
    }

    public long count() {
        return count;
    }

    public long offset() {
        return offset;
    }

    /** How many rows of the input matter: the offset plus the count, or {@link #ALL}. */
    public long end() {
        return count > ALL - offset ? ALL : count + offset;
    }

    @Override
    public long maxRows() {
        return Math.min(count, child().maxRows());
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Limit(count, offset, newChild);
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.LIMIT;
    }

    @Override
    protected List<?> properties() {
        return List.of(count, offset);
    }

    @Override
    public String describe() {
        return "Limit " + (count == ALL ? "ALL" : count) + (offset == 0 ? "" : ", offset " + offset);
    }
}
