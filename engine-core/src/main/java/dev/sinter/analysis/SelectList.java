package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The resolved items of a SELECT. One may refer to an earlier one's alias, by that item's attribute. */
final class SelectList {
    private final List<NamedExpression> items = new ArrayList<>();
    private final Map<Attribute, Expression> definitions = new HashMap<>();
    private final Columns columns = new Columns(List.of());
    private final List<Generation> generations = new ArrayList<>();
    private final Columns generated = new Columns(List.of());

    /** The constant items that hold a double-quoted string, as written, by their positions. */
    private final Map<Integer, Expression> quotedItems = new HashMap<>();

    SelectList(List<Expression> written, Relation input, Scope base) {
        Columns aliases = Columns.ofLateralAliases();
        Scope scope = base.withLayers(input.columns(), aliases);
        IdentityHashMap<Expression, Generation> early = resolveGenerators(written, base);
        if (early != null) {
            scope = scope.withLayer(generated);
        }
        for (Expression item : written) {
            if (early != null && Generation.callOf(item, scope) != null) {
                Generation known = early.remove(item);
                for (Attribute column : (known != null ? known : generation(item, scope)).visible()) {
                    add(column);
                    if (item instanceof Alias) {
                        aliases.add(column);
                    }
                }
                continue;
            }
            if (item instanceof Star star) {
                for (NamedExpression column : StarResolver.expand(star, scope)) {
                    boolean given =
                            column instanceof Alias || input.plan().outputSet().contains(column);
                    add(given ? column : new Alias(column, column.name()));
                }
                continue;
            }
            Scope own = item instanceof Alias || item instanceof UnresolvedAttribute || item instanceof Attribute
                    ? scope
                    : scope.recording();
            Expression value = ExpressionResolver.resolve(item, own);
            if (DoubleQuotes.isConstant(value) && DoubleQuotes.holdsQuotes(item)) {
                quotedItems.put(items.size(), item instanceof Alias alias ? alias.unaliased() : item);
            }
            if (item instanceof Alias alias) {
                aliases.add(add(new Alias(value, alias.name())));
            } else if ((item instanceof UnresolvedAttribute || item instanceof Attribute)
                    && input.plan().outputSet().contains(value)) {
                add((Attribute) value);
            } else if (item instanceof UnresolvedAttribute field
                    && !(value instanceof Attribute)
                    && !ColumnNames.isBareCall(field, scope)) {
                aliases.add(add(new Alias(value, field.name())));
            } else {
                add(new Alias(
                        value, ColumnNames.of(item, own, scope.environment().functions())));
            }
        }
    }

    /**
     * Resolves the generators that read no alias of another item, since any item may read their columns, even one to
     * their left. Returns null if the list has no generator.
     */
    private @Nullable IdentityHashMap<Expression, Generation> resolveGenerators(List<Expression> written, Scope base) {
        List<Expression> waiting = new ArrayList<>();
        for (Expression item : written) {
            if (Generation.callOf(item, base) != null) {
                waiting.add(item);
            }
        }
        if (waiting.isEmpty()) {
            return null;
        }
        Scope scope = base.withLayer(generated);
        IdentityHashMap<Expression, Generation> resolved = new IdentityHashMap<>();
        for (int before = -1; before < resolved.size(); ) {
            before = resolved.size();
            for (Expression item : waiting) {
                try {
                    if (!VariableResolver.mayMistakeAlias(item, written, scope)) {
                        resolved.computeIfAbsent(item, absent -> generation(item, scope));
                    }
                } catch (SinterException e) {
                    // A missing column may be a later generator's or an alias; if not, the item's own turn reports it.
                    if (!e.sqlState().equals("42703")) {
                        throw e;
                    }
                }
            }
        }
        return resolved;
    }

    private Generation generation(Expression item, Scope scope) {
        Generation generation = Generation.ofItem(item, scope);
        generations.add(generation);
        for (Attribute column : generation.visible()) {
            generated.add(column);
            definitions.put(column, column);
        }
        return generation;
    }

    /** The generators, each after those whose columns it reads. Their columns are among the items. */
    List<Generation> generations() {
        return generations;
    }

    private Attribute add(NamedExpression item) {
        Attribute column = item.toAttribute();
        items.add(item);
        columns.add(column);
        if (item instanceof Alias) {
            definitions.put(column, item.unaliased());
        }
        return column;
    }

    List<NamedExpression> items() {
        return items;
    }

    /** The items' attributes. */
    Columns columns() {
        return columns;
    }

    /** What each item that is not a column of the input stands for; a generator's column, for itself. */
    Map<Attribute, Expression> definitions() {
        return definitions;
    }

    /** Checks a grouping or sort key that may be one of the items' columns. */
    void checkKey(Expression key, Scope input) {
        quotedItems.forEach((position, written) -> {
            if (items.get(position).toAttribute().equals(key) && Placement.findAggregate(items.get(position)) == null) {
                DoubleQuotes.checkKey(written, items.get(position), input);
            }
        });
    }

    /** The item that an int literal in GROUP BY or ORDER BY counts to, or null for any other expression. */
    @Nullable
    NamedExpression atPosition(Expression written, String clause) {
        if (!(written instanceof Literal literal) || literal.type() != AtomicType.INT || literal.isNull()) {
            return null;
        }
        long position = literal.value().low;
        if (position < 1 || position > items.size()) {
            throw new SinterException(
                            "42805",
                            clause + " position " + position + " is not in the select list, which has " + items.size()
                                    + " columns")
                    .named(clause.equals("GROUP BY") ? "GROUP_BY_POS_OUT_OF_RANGE" : "ORDER_BY_POS_OUT_OF_RANGE")
                    .at(written.origin());
        }
        return items.get((int) position - 1);
    }

    /** Whether the keys of a clause are the keyword ALL, which a column of that name overrides. */
    static boolean meansAll(List<Expression> keys, Scope scope) {
        if (keys.size() != 1
                || !(keys.get(0) instanceof UnresolvedAttribute name)
                || name.parts().size() != 1
                || !name.name().equalsIgnoreCase("all")) {
            return false;
        }
        for (Columns layer : scope.layers()) {
            if (!layer.matching(name.parts()).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
