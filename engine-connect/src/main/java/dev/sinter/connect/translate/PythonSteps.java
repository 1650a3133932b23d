package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.CoGroupMap;
import dev.sinter.connect.proto.CommonInlineUserDefinedFunction;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.GroupMap;
import dev.sinter.connect.proto.MapPartitions;
import dev.sinter.connect.python.PythonCode;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.function.batch.BatchFunction.Shape;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;

/** The steps that hand whole streams or groups to a Python function, such as {@code mapInPandas}. */
final class PythonSteps {
    private final Translation translation;

    PythonSteps(Translation translation) {
        this.translation = translation;
    }

    DataFrame map(MapPartitions step) {
        PythonCode code = PythonFunctions.code(translation.client(), step.getFunc(), Shape.STREAM);
        DataFrame input = new PartitionRelations(translation).whole(translation.relation(step.getInput()));
        BatchFunction function = BatchFunction.overStreams(
                step.getFunc().getFunctionName(), rowOf(step.getFunc()), code.withInput(input.schema()));
        return input.select(PythonFunctions.call(function, List.of(Functions.col("*")), false));
    }

    DataFrame groups(GroupMap step) {
        PythonCode code = PythonFunctions.code(translation.client(), step.getFunc(), Shape.GROUPS);
        DataFrame input = translation.relation(step.getInput());
        List<Column> keys = keys(step.getGroupingExpressionsList(), input);
        int count = input.select(keys.toArray(new Column[0])).columns().length;
        return overGroups(
                input,
                step.getFunc(),
                code.withInput(input.schema()),
                count,
                LogicalPlan.concat(keys, List.of(Functions.col("*"))));
    }

    /** The two sides become one input, in which each row has its keys, its own side as a struct, and NULL for the other. */
    DataFrame cogroups(CoGroupMap step) {
        PythonCode code = PythonFunctions.code(translation.client(), step.getFunc(), Shape.GROUPS);
        int keys = step.getInputGroupingExpressionsCount();
        if (keys != step.getOtherGroupingExpressionsCount()) {
            throw new SinterException(
                    "42000",
                    "cogroup needs as many keys on each side, not " + keys + " and "
                            + step.getOtherGroupingExpressionsCount());
        }
        DataFrame left = translation.relation(step.getInput());
        DataFrame right = translation.relation(step.getOther());
        Column row = Functions.struct(Functions.col("*"));
        DataFrame both = side(left, step.getInputGroupingExpressionsList(), row, absent(right))
                .union(side(right, step.getOtherGroupingExpressionsList(), absent(left), row));
        return overGroups(
                both,
                step.getFunc(),
                code.withInput(left.schema()).withInput(right.schema()),
                both.columns().length - 2,
                List.of(Functions.col("*")));
    }

    private DataFrame side(DataFrame input, List<Expression> keys, Column left, Column right) {
        return input.select(
                LogicalPlan.concat(keys(keys, input), List.of(left, right)).toArray(new Column[0]));
    }

    private static Column absent(DataFrame side) {
        return Functions.lit(null).cast(side.schema().asNullable());
    }

    private static DataFrame overGroups(
            DataFrame input,
            CommonInlineUserDefinedFunction message,
            PythonCode code,
            int keys,
            List<Column> arguments) {
        BatchFunction function = BatchFunction.overGroups(message.getFunctionName(), rowOf(message), keys, 0, code);
        return input.select(PythonFunctions.call(function, arguments, false));
    }

    private List<Column> keys(List<Expression> expressions, DataFrame input) {
        List<Column> keys = new ArrayList<>();
        for (Expression key : expressions) {
            keys.add(translation.column(key, List.of(input)));
        }
        return keys;
    }

    private static DataType rowOf(CommonInlineUserDefinedFunction message) {
        DataType row = PythonFunctions.resultOf(message);
        if (!(row instanceof StructType)) {
            throw new SinterException(
                    "42K09", "The schema of " + message.getFunctionName() + " must be a struct, not " + row.sql());
        }
        return row;
    }
}
