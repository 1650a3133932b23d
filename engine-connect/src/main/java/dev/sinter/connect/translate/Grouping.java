package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.RelationalGroupedDataset;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Aggregate;
import dev.sinter.connect.proto.Transpose;
import dev.sinter.connect.proto.Unpivot;
import dev.sinter.connect.types.ProtoLiterals;
import java.util.List;

/** The relations that group rows, or turn them into columns and back. */
final class Grouping {
    private final Translation translation;

    Grouping(Translation translation) {
        this.translation = translation;
    }

    DataFrame aggregate(Aggregate step) {
        DataFrame input = translation.relation(step.getInput());
        Column[] keys = translation.columns(step.getGroupingExpressionsList(), input);
        RelationalGroupedDataset groups = switch (step.getGroupType()) {
            case GROUP_TYPE_GROUPBY -> input.groupBy(keys);
            case GROUP_TYPE_ROLLUP -> input.rollup(keys);
            case GROUP_TYPE_CUBE -> input.cube(keys);
            case GROUP_TYPE_PIVOT -> pivot(input, keys, step.getPivot());
            case GROUP_TYPE_GROUPING_SETS ->
                input.groupingSets(
                        step.getGroupingSetsList().stream()
                                .map(set -> List.of(translation.columns(set.getGroupingSetList(), input)))
                                .toList(),
                        keys);
            default -> throw SinterException.unsupported("the grouping " + step.getGroupType());
        };
        return Internals.aggregate(groups, List.of(translation.columns(step.getAggregateExpressionsList(), input)));
    }

    private RelationalGroupedDataset pivot(DataFrame input, Column[] keys, Aggregate.Pivot pivot) {
        Column key = translation.column(pivot.getCol(), List.of(input));
        if (pivot.getValuesCount() == 0) {
            translation.preventReuse();
            return input.groupBy(keys).pivot(key);
        }
        return input.groupBy(keys)
                .pivot(
                        key,
                        pivot.getValuesList().stream()
                                .map(value -> Internals.column(ProtoLiterals.read(value)))
                                .toList());
    }

    DataFrame unpivot(Unpivot step) {
        DataFrame input = translation.relation(step.getInput());
        Column[] ids = translation.columns(step.getIdsList(), input);
        return step.hasValues()
                ? input.unpivot(
                        ids,
                        translation.columns(step.getValues().getValuesList(), input),
                        step.getVariableColumnName(),
                        step.getValueColumnName())
                : input.unpivot(ids, step.getVariableColumnName(), step.getValueColumnName());
    }

    DataFrame transpose(Transpose step) {
        DataFrame input = translation.relation(step.getInput());
        Column[] indexes = translation.columns(step.getIndexColumnsList(), input);
        if (indexes.length > 1) {
            throw new SinterException("42804", "transpose takes one index column, not " + indexes.length);
        }
        translation.preventReuse();
        return indexes.length == 0 ? input.transpose() : input.transpose(indexes[0]);
    }
}
