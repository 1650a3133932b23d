package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A select list and the clauses that share its names. The child is FROM, under an {@link UnresolvedFilter} for WHERE;
 * without FROM it is {@code LocalRelation.oneRow()}. An item is any expression, an {@link Alias} or a {@link Star}.
 *
 * <pre>{@code
 * new Select(items, from).groupBy(GroupBy.of(keys)).having(condition).distinct(true)
 * }</pre>
 */
public final class Select extends UnresolvedPlan {
    /** What a SELECT has besides its items and its input. The names of {@code windows} are as written. */
    public record Clauses(
            boolean distinct,
            @Nullable GroupBy groupBy,
            @Nullable Expression having,
            @Nullable Expression qualify,
            Map<String, WindowDefinition> windows) {
        public static final Clauses NONE = new Clauses(false, null, null, null, Map.of());
    }

    private final List<Expression> items;
    private final Clauses clauses;

    public Select(List<? extends Expression> items, LogicalPlan child) {
        this(items, Clauses.NONE, child);
    }

    public Select(List<? extends Expression> items, Clauses clauses, LogicalPlan child) {
        super(List.of(child));
        this.items = List.copyOf(items);
        this.clauses = clauses;
    }

    public Select distinct(boolean distinct) {
        return with(new Clauses(distinct, clauses.groupBy(), clauses.having(), clauses.qualify(), clauses.windows()));
    }

    public Select groupBy(@Nullable GroupBy groupBy) {
        return with(new Clauses(clauses.distinct(), groupBy, clauses.having(), clauses.qualify(), clauses.windows()));
    }

    public Select having(@Nullable Expression having) {
        return with(new Clauses(clauses.distinct(), clauses.groupBy(), having, clauses.qualify(), clauses.windows()));
    }

    public Select qualify(@Nullable Expression qualify) {
        return with(new Clauses(clauses.distinct(), clauses.groupBy(), clauses.having(), qualify, clauses.windows()));
    }

    public Select windows(Map<String, WindowDefinition> windows) {
        return with(new Clauses(clauses.distinct(), clauses.groupBy(), clauses.having(), clauses.qualify(), windows));
    }

    private Select with(Clauses newClauses) {
        return (Select) new Select(items, newClauses, child(0)).at(origin());
    }

    public List<Expression> items() {
        return items;
    }

    public Clauses clauses() {
        return clauses;
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(items);
        if (clauses.having() != null) {
            all.add(clauses.having());
        }
        if (clauses.qualify() != null) {
            all.add(clauses.qualify());
        }
        return all;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Select(items, clauses, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(items, clauses);
    }

    @Override
    public String describe() {
        return "'Select " + (clauses.distinct() ? "DISTINCT " : "") + items
                + (clauses.groupBy() == null ? "" : " GROUP BY " + clauses.groupBy())
                + (clauses.having() == null ? "" : " HAVING " + clauses.having())
                + (clauses.windows().isEmpty() ? "" : " WINDOW " + clauses.windows())
                + (clauses.qualify() == null ? "" : " QUALIFY " + clauses.qualify());
    }
}
