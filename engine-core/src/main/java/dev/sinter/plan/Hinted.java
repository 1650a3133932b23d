package dev.sinter.plan;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Its input's rows, with a hint on how to partition them, or on how the nearest join above should take them. */
public final class Hinted extends UnaryNode {
    private final Hint hint;
    private final int partitions;
    private final List<Expression> keys;

    /** {@code partitions} is 0 where the hint gives no number, and only REPARTITION has {@code keys}. */
    public Hinted(Hint hint, int partitions, List<Expression> keys, LogicalPlan child) {
        super(child);
        this.hint = hint;
        this.partitions = partitions;
        this.keys = List.copyOf(keys);
    }

    /** The hint that one side gives its join, or null. */
    public static @Nullable Hint forJoin(LogicalPlan side) {
        for (LogicalPlan node = side; node instanceof UnaryNode; node = node.child(0)) {
            if (node instanceof Hinted hinted && hinted.hint.isForJoin()) {
                return hinted.hint;
            }
        }
        return null;
    }

    public Hint hint() {
        return hint;
    }

    public int partitions() {
        return partitions;
    }

    @Override
    public List<Expression> expressions() {
        return keys;
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Hinted(hint, partitions, keys, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        return new Hinted(hint, partitions, map(keys, function), child());
    }

    @Override
    protected List<?> properties() {
        return List.of(hint.name(), partitions, keys);
    }

    @Override
    public String describe() {
        return "Hint " + hint + (partitions == 0 ? "" : " " + partitions) + (keys.isEmpty() ? "" : " " + keys);
    }
}
