package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.RelationalGroupedDataset;
import dev.sinter.connect.proto.Aggregate;
import dev.sinter.connect.proto.Deduplicate;
import dev.sinter.connect.proto.Drop;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Filter;
import dev.sinter.connect.proto.Project;
import dev.sinter.connect.proto.ShowString;
import dev.sinter.connect.proto.Sort;
import dev.sinter.connect.proto.WithColumns;
import dev.sinter.connect.proto.WithColumnsRenamed;
import dev.sinter.connect.types.ProtoLiterals;
import dev.sinter.result.RowCursor;
import dev.sinter.result.ShownRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The relations that choose the rows and columns of one input. */
final class Steps {
    private final Translation translation;

    Steps(Translation translation) {
        this.translation = translation;
    }

    DataFrame project(Project project) {
        DataFrame input = project.hasInput()
                ? translation.relation(project.getInput())
                : translation.client().session().range(1).select();
        return input.select(columns(project.getExpressionsList(), input));
    }

    DataFrame filter(Filter filter) {
        DataFrame input = translation.relation(filter.getInput());
        return input.filter(translation.column(filter.getCondition(), List.of(input)));
    }

    DataFrame sort(Sort sort) {
        DataFrame input = translation.relation(sort.getInput());
        return input.orderBy(columns(
                sort.getOrderList().stream()
                        .map(key -> Expression.newBuilder().setSortOrder(key).build())
                        .toList(),
                input));
    }

    DataFrame withColumns(WithColumns with) {
        DataFrame input = translation.relation(with.getInput());
        Map<String, Column> values = new LinkedHashMap<>();
        for (Expression.Alias alias : with.getAliasesList()) {
            values.put(alias.getName(0), translation.column(alias.getExpr(), List.of(input)));
        }
        return input.withColumns(values);
    }

    DataFrame rename(WithColumnsRenamed rename) {
        Map<String, String> names = new LinkedHashMap<>();
        rename.getRenamesList().forEach(each -> names.put(each.getColName(), each.getNewColName()));
        return translation.relation(rename.getInput()).withColumnsRenamed(names);
    }

    DataFrame drop(Drop drop) {
        DataFrame input = translation.relation(drop.getInput());
        DataFrame rest = input;
        for (Column column : columns(drop.getColumnsList(), input)) {
            rest = rest.drop(column);
        }
        return rest.drop(drop.getColumnNamesList().toArray(new String[0]));
    }

    DataFrame deduplicate(Deduplicate step) {
        DataFrame input = translation.relation(step.getInput());
        return step.getAllColumnsAsKeys()
                ? input.distinct()
                : input.dropDuplicates(step.getColumnNamesList().toArray(new String[0]));
    }

    DataFrame aggregate(Aggregate step) {
        DataFrame input = translation.relation(step.getInput());
        Column[] keys = columns(step.getGroupingExpressionsList(), input);
        RelationalGroupedDataset groups = switch (step.getGroupType()) {
            case GROUP_TYPE_ROLLUP -> input.rollup(keys);
            case GROUP_TYPE_CUBE -> input.cube(keys);
            case GROUP_TYPE_GROUPING_SETS ->
                input.groupingSets(
                        step.getGroupingSetsList().stream()
                                .map(set -> List.of(columns(set.getGroupingSetList(), input)))
                                .toList(),
                        keys);
            default -> input.groupBy(keys);
        };
        if (step.hasPivot()) {
            Column key = translation.column(step.getPivot().getCol(), List.of(input));
            List<Column> values = step.getPivot().getValuesList().stream()
                    .map(value -> Internals.column(ProtoLiterals.read(value)))
                    .toList();
            groups = values.isEmpty() ? groups.pivot(key) : groups.pivot(key, values);
        }
        return Internals.aggregate(groups, List.of(columns(step.getAggregateExpressionsList(), input)));
    }

    DataFrame show(ShowString show) {
        DataFrame input = translation.relation(show.getInput());
        int shown = Math.max(0, Math.min(show.getNumRows(), Integer.MAX_VALUE - 1));
        try (RowCursor cursor = Internals.open(input.limit(shown + 1), translation.cancellation())) {
            ShownRows rows = new ShownRows(cursor, shown, show.getTruncate());
            return input.sparkSession()
                    .range(1)
                    .select(Functions.lit(show.getVertical() ? rows.vertical() : rows.table())
                            .as("show_string"));
        }
    }

    private Column[] columns(List<Expression> expressions, DataFrame input) {
        return expressions.stream()
                .map(expression -> translation.column(expression, List.of(input)))
                .toArray(Column[]::new);
    }
}
