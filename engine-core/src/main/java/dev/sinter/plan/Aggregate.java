package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.NamedExpression;
import dev.sinter.rule.NodeKinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows. The output is the keys and then the aggregates; any expression over them is a {@link Project} above.
 * With no keys there is exactly one row. With no aggregates this is DISTINCT.
 */
public final class Aggregate extends UnaryNode {
    /**
     * ROLLUP, CUBE or GROUPING SETS: the rows are grouped once for each set, with the keys outside the set NULL. Every
     * key is then an alias.
     *
     * @param sets for each set, the positions of the keys in it
     * @param index a last output column, of type int: the position in {@code sets} of the row's set
     */
    public record GroupingSets(List<List<Integer>> sets, Attribute index) {}

    private final List<NamedExpression> keys;
    private final List<NamedExpression> aggregates;
    private final @Nullable GroupingSets groupingSets;
    private final List<NamedExpression> columns;

    public Aggregate(
            List<? extends NamedExpression> keys, List<? extends NamedExpression> aggregates, LogicalPlan child) {
        this(keys, aggregates, null, child);
    }

    /** Each of {@code aggregates} is an alias of one call of an aggregate function. */
    public Aggregate(
            List<? extends NamedExpression> keys,
            List<? extends NamedExpression> aggregates,
            @Nullable GroupingSets groupingSets,
            LogicalPlan child) {
        super(child);
        this.keys = List.copyOf(keys);
        this.aggregates = List.copyOf(aggregates);
        this.groupingSets = groupingSets;
        this.columns = List.copyOf(concat(keys, aggregates));
    }

    public List<NamedExpression> keys() {
        return keys;
    }

    public List<NamedExpression> aggregates() {
        return aggregates;
    }

    public @Nullable GroupingSets groupingSets() {
        return groupingSets;
    }

    @Override
    public long maxRows() {
        if (groupingSets != null) {
            return Long.MAX_VALUE;
        }
        return keys.isEmpty() ? 1 : child().maxRows();
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(columns);
    }

    @Override
    protected List<Attribute> computeOutput() {
        List<Attribute> output = NamedExpression.attributesOf(columns);
        if (groupingSets != null) {
            output.add(groupingSets.index());
        }
        return output;
    }

    @Override
    protected Facts computeFacts() {
        Map<Attribute, Domain> present = new HashMap<>();
        for (NamedExpression column : aggregates) {
            if (column.unaliased().isNeverNull()) {
                present.put(column.toAttribute(), Domain.of(column.type()).withNullable(false));
            }
        }
        Facts ofKeys = child().facts().project(keys);
        return (groupingSets == null ? ofKeys : ofKeys.padded()).and(new Facts(present));
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Aggregate(keys, aggregates, groupingSets, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        List<NamedExpression> mapped = NamedExpression.mapColumns(columns, function);
        return identical(mapped, columns)
                ? this
                : new Aggregate(
                        mapped.subList(0, keys.size()),
                        mapped.subList(keys.size(), mapped.size()),
                        groupingSets,
                        child());
    }

    @Override
    protected int ownKinds() {
        return aggregates.isEmpty() ? NodeKinds.AGGREGATE | NodeKinds.DISTINCT : NodeKinds.AGGREGATE;
    }

    @Override
    protected List<?> properties() {
        return List.of(keys, aggregates, Optional.ofNullable(groupingSets));
    }

    @Override
    public String describe() {
        String sets = groupingSets == null ? "" : ", sets " + groupingSets.sets() + " AS " + groupingSets.index();
        return "Aggregate " + keys + ", " + aggregates + sets;
    }
}
