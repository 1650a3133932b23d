package dev.sinter.analysis.unresolved;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A GROUP BY clause. An int literal is a position in the select list, and a lone column named {@code all} that the
 * input lacks means GROUP BY ALL. With no keys, all rows form one group.
 *
 * @param keys every key, in the order of the bits of {@code grouping_id()}; repeats are ignored
 * @param sets the keys of each grouping set, or null for a plain GROUP BY
 */
public record GroupBy(List<Expression> keys, @Nullable List<List<Expression>> sets) {
    private static final int MAX_SETS = 4096;

    /** Plain keys, or one parenthesised set inside GROUPING SETS. */
    public static GroupBy of(List<? extends Expression> keys) {
        return new GroupBy(List.copyOf(keys), null);
    }

    /** ROLLUP of elements that are each one key or several in parentheses. */
    public static GroupBy rollup(List<List<Expression>> elements) {
        List<GroupBy> prefixes = new ArrayList<>();
        for (int length = elements.size(); length >= 0; length--) {
            List<Expression> prefix = new ArrayList<>();
            elements.subList(0, length).forEach(prefix::addAll);
            prefixes.add(of(prefix));
        }
        return groupingSets(prefixes);
    }

    /** CUBE of elements that are each one key or several in parentheses. */
    public static GroupBy cube(List<List<Expression>> elements) {
        List<GroupBy> choices = new ArrayList<>();
        for (List<Expression> element : elements) {
            choices.add(new GroupBy(element, List.of(element, List.of())));
        }
        return product(choices);
    }

    /** GROUPING SETS: the sets of each member in turn. */
    public static GroupBy groupingSets(List<GroupBy> members) {
        List<Expression> keys = new ArrayList<>();
        List<List<Expression>> sets = new ArrayList<>();
        for (GroupBy member : members) {
            keys.addAll(member.keys);
            sets.addAll(member.setsOrKeys());
            checkCount(sets.size());
        }
        return new GroupBy(keys, sets);
    }

    /** The comma-separated parts of a clause, as in {@code GROUP BY a, ROLLUP(b, c)}. */
    public static GroupBy product(List<GroupBy> parts) {
        List<Expression> keys = new ArrayList<>();
        boolean plain = true;
        for (GroupBy part : parts) {
            keys.addAll(part.keys);
            plain &= part.sets == null;
        }
        if (plain) {
            return of(keys);
        }
        List<List<Expression>> sets = List.of(List.of());
        for (GroupBy part : parts) {
            checkCount((long) sets.size() * part.setsOrKeys().size());
            List<List<Expression>> longer = new ArrayList<>();
            for (List<Expression> prefix : sets) {
                for (List<Expression> suffix : part.setsOrKeys()) {
                    longer.add(LogicalPlan.concat(prefix, suffix));
                }
            }
            sets = longer;
        }
        return new GroupBy(keys, sets);
    }

    private List<List<Expression>> setsOrKeys() {
        return sets == null ? List.of(keys) : sets;
    }

    private static void checkCount(long count) {
        if (count > MAX_SETS) {
            throw new SinterException("54000", "GROUP BY has more than " + MAX_SETS + " grouping sets");
        }
    }

    @Override
    public String toString() {
        return sets == null ? keys.toString() : "GROUPING SETS " + sets;
    }
}
