package dev.sinter.parser;

import dev.sinter.analysis.unresolved.Pivot;
import dev.sinter.analysis.unresolved.Unpivot;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser.PivotContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.SelectItemContext;
import dev.sinter.parser.grammar.SinterParser.UnpivotContext;
import dev.sinter.parser.grammar.SinterParser.UnpivotGroupContext;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Builds PIVOT and UNPIVOT. */
final class PivotBuilder {
    private final SqlText text;
    private final QueryBuilder queries;

    PivotBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    LogicalPlan pivot(LogicalPlan input, PivotContext context) {
        List<Expression> keys = columns(context.qualifiedName());
        Expression key = keys.size() == 1 ? keys.get(0) : new UnresolvedFunction("struct", keys);
        return new Pivot(items(context.aggregates), key, items(context.values), input).at(text.origin(context));
    }

    LogicalPlan unpivot(LogicalPlan input, UnpivotContext context) {
        boolean includesNulls =
                context.nulls != null && !context.nulls.getText().equalsIgnoreCase("EXCLUDE");
        if (includesNulls) {
            text.expect(context.nulls, "INCLUDE");
        }
        List<Unpivot.Group> groups = new ArrayList<>();
        for (UnpivotGroupContext group : context.unpivotGroup()) {
            StringJoiner label = new StringJoiner("_");
            for (QualifiedNameContext column : group.qualifiedName()) {
                label.add(Identifiers.name(column.stop));
            }
            groups.add(new Unpivot.Group(
                    group.word() == null ? label.toString() : Identifiers.name(group.word()),
                    columns(group.qualifiedName())));
        }
        List<String> values = context.valueName == null
                ? Identifiers.columns(context.columnNames())
                : List.of(Identifiers.name(context.valueName));
        return new Unpivot(values, Identifiers.name(context.label), groups, includesNulls, input)
                .at(text.origin(context));
    }

    private List<Expression> items(List<SelectItemContext> written) {
        List<Expression> items = new ArrayList<>();
        for (SelectItemContext item : written) {
            items.add(queries.selectItem(item));
        }
        return items;
    }

    private List<Expression> columns(List<QualifiedNameContext> names) {
        List<Expression> columns = new ArrayList<>();
        for (QualifiedNameContext name : names) {
            columns.add(new UnresolvedAttribute(Identifiers.parts(name)).at(text.origin(name)));
        }
        return columns;
    }
}
