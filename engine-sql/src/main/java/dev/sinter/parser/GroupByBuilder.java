package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ArgumentContext;
import dev.sinter.parser.grammar.SinterParser.GroupByContext;
import dev.sinter.parser.grammar.SinterParser.GroupingElementContext;
import dev.sinter.parser.grammar.SinterParser.GroupingSetsContext;
import dev.sinter.parser.grammar.SinterParser.NamedContext;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** Builds GROUP BY clauses. */
final class GroupByBuilder {
    private final SqlText text;
    private final ExpressionBuilder expressions;

    GroupByBuilder(SqlText text, ExpressionBuilder expressions) {
        this.text = text;
        this.expressions = expressions;
    }

    GroupBy groupBy(GroupByContext context) {
        try {
            List<GroupBy> parts = elements(context.groupingElement());
            GroupBy listed = GroupBy.product(parts);
            if (context.kind == null && context.groupingSets() == null) {
                return listed;
            }
            if (listed.sets() != null) {
                throw new SinterException(
                                "42601", "Syntax error: only plain keys may come before WITH or GROUPING SETS")
                        .named("PARSE_SYNTAX_ERROR");
            }
            if (context.groupingSets() != null) {
                return overKeys(listed.keys(), sets(context.groupingSets()));
            }
            List<List<Expression>> keys = new ArrayList<>();
            for (GroupBy part : parts) {
                keys.add(part.keys());
            }
            return context.ROLLUP() != null ? GroupBy.rollup(keys) : GroupBy.cube(keys);
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }

    /** {@code GROUP BY a, b GROUPING SETS (...)}, where the listed keys fix the bits of {@code grouping_id()}. */
    private static GroupBy overKeys(List<Expression> keys, GroupBy sets) {
        return new GroupBy(LogicalPlan.concat(keys, sets.keys()), sets.sets());
    }

    private GroupBy sets(GroupingSetsContext context) {
        return GroupBy.groupingSets(elements(context.groupingElement()));
    }

    private List<GroupBy> elements(List<GroupingElementContext> contexts) {
        List<GroupBy> elements = new ArrayList<>(contexts.size());
        for (GroupingElementContext context : contexts) {
            elements.add(element(context));
        }
        return elements;
    }

    private GroupBy element(GroupingElementContext context) {
        if (context.groupingSets() != null) {
            return sets(context.groupingSets());
        }
        if (context.expression() == null) {
            return GroupBy.of(List.of());
        }
        NamedContext named = ExpressionBuilder.unwrap(context, NamedContext.class);
        int keyword = context.start.getType();
        if (named == null || named.call() == null || (keyword != SinterParser.ROLLUP && keyword != SinterParser.CUBE)) {
            return GroupBy.of(expressions.fields(context.expression()));
        }
        List<List<Expression>> keys = new ArrayList<>();
        for (ArgumentContext argument : named.call().argument()) {
            keys.add(expressions.fields(argument.expression(0)));
            if (argument.getChildCount() > 1) {
                throw text.syntaxError(argument, "Syntax error: expected a grouping key");
            }
        }
        // Parentheses, keys and commas are all that may stand in this call.
        if (keys.isEmpty() || named.call().getChildCount() != 2 * keys.size() + 1) {
            throw text.syntaxError(named, "Syntax error: ROLLUP and CUBE take a list of keys");
        }
        return keyword == SinterParser.ROLLUP ? GroupBy.rollup(keys) : GroupBy.cube(keys);
    }
}
