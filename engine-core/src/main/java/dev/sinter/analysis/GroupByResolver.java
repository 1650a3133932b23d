package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Resolves GROUP BY. A name is a column of the input, or else an alias of the select list. */
final class GroupByResolver {
    private final SelectList list;
    private final Scope input;
    private final Scope scope;
    private final List<Expression> keys = new ArrayList<>();
    private final Map<Expression, Integer> positions = new HashMap<>();
    private final Map<Expression, Integer> positionsByText = new HashMap<>();

    private GroupByResolver(SelectList list, Scope scope) {
        this.list = list;
        this.input = scope;
        this.scope = scope.withLayers(scope.input(), list.columns());
    }

    static Aggregation resolve(GroupBy clause, SelectList list, Relation input, Scope scope) {
        GroupByResolver resolver = new GroupByResolver(list, scope);
        List<List<Integer>> sets = null;
        if (clause.sets() == null && SelectList.meansAll(clause.keys(), resolver.scope)) {
            resolver.addItemsWithoutAggregates();
        } else {
            resolver.positionsOf(clause.keys());
        }
        if (clause.sets() != null) {
            sets = new ArrayList<>();
            for (List<Expression> set : clause.sets()) {
                sets.add(resolver.positionsOf(set));
            }
        }
        return new Aggregation(resolver.keys, sets, list, input.plan());
    }

    private void addItemsWithoutAggregates() {
        List<Expression> values = new ArrayList<>();
        for (NamedExpression item : list.items()) {
            list.checkKey(item.toAttribute(), input);
            values.add(item.unaliased());
        }
        for (Generation generation : list.generations()) {
            values.addAll(generation.generator().inputs());
        }
        for (Expression value : values) {
            if (Placement.findAggregate(value) == null && !Placement.hasWindow(value) && !readsAlias(value)) {
                add(value);
            }
        }
    }

    private List<Integer> positionsOf(List<Expression> written) {
        Set<Integer> found = new TreeSet<>();
        for (Expression key : written) {
            Integer position = positionsByText.get(key);
            if (position == null) {
                position = add(resolve(key));
                positionsByText.put(key, position);
            }
            found.add(position);
        }
        return List.copyOf(found);
    }

    private Expression resolve(Expression written) {
        NamedExpression counted = list.atPosition(written, "GROUP BY");
        // Of several items that have the name, Spark takes the first.
        if (written instanceof UnresolvedAttribute name
                && scope.input().matching(name.parts()).isEmpty()) {
            List<Attribute> named = list.columns().matching(name.parts());
            if (named.size() > 1) {
                counted = list.items().get(list.columns().visible().indexOf(named.get(0)));
            }
        }
        Expression named = counted != null ? counted.toAttribute() : ExpressionResolver.resolveKey(written, scope);
        list.checkKey(named, input);
        Expression key = counted != null ? keyOf(counted) : named.substitute(list.definitions());
        if (readsAlias(key)) {
            throw SinterException.unsupported("a lateral column alias in GROUP BY")
                    .at(written.origin());
        }
        return key;
    }

    /** The position of a generator that has one argument means that argument. */
    private Expression keyOf(NamedExpression item) {
        for (Generation generation : list.generations()) {
            List<Expression> inputs = generation.generator().inputs();
            if (inputs.size() == 1 && generation.visible().equals(List.of(item))) {
                return inputs.get(0);
            }
        }
        return item.unaliased();
    }

    private int add(Expression key) {
        Placement.requireScalar(key, "GROUP BY");
        Integer known = positions.putIfAbsent(CanonicalForm.of(key), keys.size());
        if (known != null) {
            return known;
        }
        keys.add(key);
        return keys.size() - 1;
    }

    private boolean readsAlias(Expression expression) {
        return !Collections.disjoint(list.definitions().keySet(), expression.references());
    }
}
