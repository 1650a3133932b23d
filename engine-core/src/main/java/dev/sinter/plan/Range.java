package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import java.util.List;
import java.util.Map;

/** The bigints from {@code start} up to but without {@code end}, in steps that are not zero. */
public final class Range extends LeafNode {
    private final long start;
    private final long end;
    private final long step;
    private final Attribute id;

    public Range(long start, long end, long step, Attribute id) {
        this.start = start;
        this.end = end;
        this.step = step;
        this.id = id;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public long step() {
        return step;
    }

    /** The exact number of rows, unless there are more than a long can count. */
    @Override
    public long maxRows() {
        if (step > 0 ? start >= end : start <= end) {
            return 0;
        }
        long rows = Long.divideUnsigned((step > 0 ? end - start : start - end) - 1, step > 0 ? step : -step) + 1;
        return rows < 0 ? Long.MAX_VALUE : rows;
    }

    @Override
    protected Facts computeFacts() {
        long last = start == end ? start : end - Long.signum(end > start ? 1 : -1);
        return new Facts(Map.of(id, new Domain(Math.min(start, last), Math.max(start, last), false)));
    }

    @Override
    public LeafNode withOutput(List<Attribute> attributes) {
        return new Range(start, end, step, attributes.get(0));
    }

    @Override
    protected List<Attribute> computeOutput() {
        return List.of(id);
    }

    @Override
    protected List<?> properties() {
        return List.of(start, end, step, id);
    }

    @Override
    public String describe() {
        return "Range (" + start + ", " + end + ", step=" + step + ") [" + id + "]";
    }
}
