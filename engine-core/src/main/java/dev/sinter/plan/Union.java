package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All rows of all inputs, which have the output's types at the same positions. The output attributes are its own. */
public final class Union extends LogicalPlan {
    private final List<Attribute> attributes;

    public Union(List<? extends LogicalPlan> children, List<Attribute> attributes) {
        super(children);
        this.attributes = attributes;
    }

    /** A union with new attributes, named as the first input's. */
    public static Union of(List<? extends LogicalPlan> children) {
        List<Attribute> attributes = new ArrayList<>();
        for (Attribute column : children.get(0).output()) {
            attributes.add(new Attribute(column.name(), column.type()));
        }
        return new Union(children, attributes);
    }

    /** What is proven about the columns of a union, from each input's columns and facts. */
    public static Facts factsOf(List<Attribute> output, List<? extends QueryPlan<?>> inputs, List<Facts> inputFacts) {
        Map<Attribute, Domain> domains = new HashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            for (int i = 0; i < output.size(); i++) {
                domains.merge(
                        output.get(i),
                        inputFacts.get(input).of(inputs.get(input).output().get(i)),
                        Domain::union);
            }
        }
        return new Facts(domains);
    }

    @Override
    public long maxRows() {
        long total = 0;
        for (LogicalPlan child : children()) {
            total += Math.min(child.maxRows(), Long.MAX_VALUE - total);
        }
        return total;
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected Facts computeFacts() {
        List<Facts> inputFacts = new ArrayList<>();
        for (LogicalPlan child : children()) {
            inputFacts.add(child.facts());
        }
        return factsOf(attributes, children(), inputFacts);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Union(newChildren, attributes);
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.UNION;
    }

    @Override
    protected List<?> properties() {
        return attributes;
    }

    @Override
    public String describe() {
        return "Union " + attributes;
    }
}
