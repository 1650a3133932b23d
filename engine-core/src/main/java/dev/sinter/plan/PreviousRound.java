package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import java.util.List;

/** The rows that the enclosing {@link Recursion} of an id gave in its last round. */
public final class PreviousRound extends LeafNode {
    private final long id;
    private final List<Attribute> attributes;

    public PreviousRound(long id, List<Attribute> attributes) {
        this.id = id;
        this.attributes = attributes;
    }

    /** Whether a plan or one of its subqueries reads the last round of a recursion. */
    public static boolean isReadBy(LogicalPlan plan, long id) {
        return plan.exists(node -> {
            for (SubqueryExpression subquery : node.subqueries()) {
                if (isReadBy(subquery.plan(), id)) {
                    return true;
                }
            }
            return node instanceof PreviousRound round && round.id == id;
        });
    }

    public long id() {
        return id;
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new PreviousRound(id, newAttributes);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected List<?> properties() {
        return List.of(id, attributes);
    }

    @Override
    public String describe() {
        return "PreviousRound " + id + ", " + attributes;
    }
}
