package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.RelationalGroupedDataset;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Aggregate;
import dev.sinter.connect.proto.CommonInlineUserDefinedFunction;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Transpose;
import dev.sinter.connect.proto.Unpivot;
import dev.sinter.connect.types.ProtoLiterals;
import java.util.List;
import java.util.stream.IntStream;

/** The relations that group rows, or turn them into columns and back. */
final class GroupingRelations {
    private final Translation translation;

    GroupingRelations(Translation translation) {
        this.translation = translation;
    }

    DataFrame aggregate(Aggregate step) {
        DataFrame input = translation.relation(step.getInput());
        if (hasTypedKey(step)) {
            return byTypedKey(step, input);
        }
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

    /** For {@code groupBy(...).as[K, V]}, the keys follow a closure that is never called and only has K's type. */
    private static boolean hasTypedKey(Aggregate step) {
        if (step.getGroupType() != Aggregate.GroupType.GROUP_TYPE_GROUPBY || step.getGroupingExpressionsCount() < 2) {
            return false;
        }
        CommonInlineUserDefinedFunction first = step.getGroupingExpressions(0).getCommonInlineUserDefinedFunction();
        return first.hasScalarScalaUdf()
                && first.getArgumentsCount() == 1
                && first.getArguments(0).hasUnresolvedStar()
                && !first.getArguments(0).getUnresolvedStar().hasUnparsedTarget();
    }

    /** The keys become the one column {@code key}. */
    private DataFrame byTypedKey(Aggregate step, DataFrame input) {
        List<Expression> grouping = step.getGroupingExpressionsList();
        Column[] keys = translation.columns(grouping.subList(1, grouping.size()), input);
        boolean isStruct = grouping.get(0)
                .getCommonInlineUserDefinedFunction()
                .getScalarScalaUdf()
                .getOutputType()
                .hasStruct();
        if (!isStruct && keys.length > 1) {
            throw new SinterException(
                    "42K09", "A key of " + keys.length + " columns needs a tuple, a case class or a bean");
        }
        Column key = isStruct ? Functions.struct(named(keys, input)) : keys[0];
        return Internals.aggregate(
                input.groupBy(key.as("key")), List.of(translation.columns(step.getAggregateExpressionsList(), input)));
    }

    private static Column[] named(Column[] keys, DataFrame input) {
        String[] names = input.select(keys).columns();
        return names.length != keys.length
                ? keys
                : IntStream.range(0, keys.length)
                        .mapToObj(i -> keys[i].as(names[i]))
                        .toArray(Column[]::new);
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
