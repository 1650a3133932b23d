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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The resolved items of a SELECT. One may refer to an earlier one's alias, by that item's attribute. */
final class SelectList {
    private final List<NamedExpression> items = new ArrayList<>();
    private final Map<Attribute, Expression> definitions = new HashMap<>();
    private final Columns columns = new Columns(List.of());

    SelectList(List<Expression> written, Relation input, Scope base) {
        Columns aliases = Columns.ofLateralAliases();
        Scope scope = base.withLayers(input.columns(), aliases);
        for (Expression item : written) {
            if (item instanceof Star star) {
                for (NamedExpression column : StarResolver.expand(star, scope)) {
                    boolean given = column instanceof Alias || input.plan().outputSet().contains(column);
                    add(given ? column : new Alias(column, column.name()));
                }
                continue;
            }
            Expression value = ExpressionResolver.resolve(item, scope);
            if (item instanceof Alias alias) {
                aliases.add(add(new Alias(value, alias.name())));
            } else if ((item instanceof UnresolvedAttribute || item instanceof Attribute)
                    && input.plan().outputSet().contains(value)) {
                add((Attribute) value);
            } else {
                add(new Alias(value, ColumnNames.of(item, scope.windows())));
            }
        }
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

    /** What each item that is not a column of the input stands for. */
    Map<Attribute, Expression> definitions() {
        return definitions;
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
