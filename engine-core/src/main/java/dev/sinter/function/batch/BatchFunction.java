package dev.sinter.function.batch;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.state.WholeGroup;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A function of any arguments, for which each trip to the code is dear. The analyzer and the optimizer see an ordinary call,
 * and the planner moves it to an operator that sends many rows at once. Where it cannot, as in a lambda, each row makes a trip.
 *
 * @param result the type of the values that the code gives
 * @param keys how many of the first arguments make the groups of {@link Shape#GROUPS}
 * @param sortKeys how many of the next put the rows of a group in ascending order
 * @param keywords the names of the last arguments, if the call gives them names
 */
public record BatchFunction(
        String name,
        Shape shape,
        DataType result,
        boolean deterministic,
        BatchCode code,
        int keys,
        int sortKeys,
        List<String> keywords)
        implements CustomFunction, ScalarFunction, WholeGroup.Reduction {
    /** What a run of the code takes and gives. */
    public enum Shape {
        /** One value for each row, in order. */
        SCALAR,
        /** One value for all its rows, which are a group or a window's frame. */
        AGGREGATE,
        /** As {@link #SCALAR}, where each value is an array of structs that become rows. */
        TABLE,
        /** Any number of structs for the rows of a morsel. They become rows, and nothing else of the input is kept. */
        STREAM,
        /** As {@link #STREAM}, over whole groups one after another. A bigint before the arguments numbers the groups. */
        GROUPS
    }

    /** One call that is evaluated a row at a time. */
    public record Site(BatchFunction function, List<DataType> arguments) {}

    /** A function of the shape {@link Shape#SCALAR}, {@link Shape#AGGREGATE} or {@link Shape#TABLE}. */
    public static BatchFunction of(String name, Shape shape, DataType result, boolean deterministic, BatchCode code) {
        return new BatchFunction(name, shape, result, deterministic, code, 0, 0, List.of());
    }

    /** A step over streams. It counts as not deterministic, so that no rule changes which rows reach it, or their order. */
    public static BatchFunction overStreams(String name, DataType row, BatchCode code) {
        return new BatchFunction(name, Shape.STREAM, row, false, code, 0, 0, List.of());
    }

    /** As {@link #overStreams}, over groups. */
    public static BatchFunction overGroups(String name, DataType row, int keys, int sortKeys, BatchCode code) {
        return new BatchFunction(name, Shape.GROUPS, row, false, code, keys, sortKeys, List.of());
    }

    /** The function that an expression is a call of, or null if it is of another kind. */
    public static @Nullable BatchFunction calledBy(Expression expression) {
        return expression instanceof Call call && call.function() instanceof BatchFunction function ? function : null;
    }

    public BatchFunction withKeywords(List<String> names) {
        return new BatchFunction(name, shape, result, deterministic, code, keys, sortKeys, List.copyOf(names));
    }

    /** The same call, of other code. */
    public BatchFunction computedBy(BatchCode other, DataType type) {
        return new BatchFunction(name, shape, type, deterministic, other, keys, sortKeys, keywords);
    }

    /** Whether its results belong to no one row of the input. */
    public boolean replacesRows() {
        return shape == Shape.STREAM || shape == Shape.GROUPS;
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void callOnce(Value[] arguments, Site site, Value out) {
        ColumnarBatch row = ColumnarBatch.of(site.arguments(), 1);
        row.append(arguments);
        DataType type = site.function().result();
        ColumnVector value = out.ownVector(type);
        site.function()
                .reduce(
                        row,
                        value,
                        out.evaluation() instanceof QueryEvaluationContext query
                                ? query.cancellation()
                                : new Cancellation());
        value.read(0, out);
    }

    @Override
    public void reduce(ColumnarBatch rows, ColumnVector target, Cancellation cancellation) {
        Queue<ColumnarBatch> input = new ArrayDeque<>(List.of(rows));
        try (BatchCode.Run run = code.start(this, rows.types(), input::poll, cancellation)) {
            ColumnVector value = run.next();
            if (value == null || value.size != 1) {
                throw miscounted(value == null ? "fewer" : "more");
            }
            target.appendRange(value, 0, 1);
            if (run.next() != null) {
                throw miscounted("more");
            }
        }
    }

    /** The error for code that gave fewer or more values than it was asked for. */
    public SinterException miscounted(String fewerOrMore) {
        return new SinterException("38000", "The function " + name + " gave " + fewerOrMore + " values than it should");
    }

    @Override
    public Kind kind() {
        return switch (shape) {
            case SCALAR -> Kind.SCALAR;
            case AGGREGATE -> Kind.AGGREGATE;
            case TABLE, STREAM, GROUPS -> Kind.TABLE;
        };
    }

    @Override
    public String signature() {
        return "(...) -> " + result.sql();
    }

    @Override
    public Expression resolve(Arguments call) {
        return code.bind(this, call).appliedTo(call);
    }

    private Expression appliedTo(Arguments call) {
        if (shape == Shape.AGGREGATE) {
            if (call.size() == 0) {
                throw new SinterException("42605", "The aggregate function " + name + " needs an argument");
            }
            return new AggregateCall(new WholeGroup(this), call.list(), result.asNullable());
        }
        List<Expression> arguments = new ArrayList<>(call.list());
        for (int i = 0; i < keys; i++) {
            arguments.set(i, NestedKeys.normalized(call.orderable(i)));
        }
        Call values = new Call(this, arguments, (replacesRows() ? new ArrayType(result) : result).asNullable());
        return shape == Shape.SCALAR ? values : new Generator(values, Generator.Shape.PACKED, false, false);
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType type) {
        return Implementation.of(BatchFunction.class, "callOnce", new Site(this, Expression.typesOf(arguments)));
    }

    @Override
    public boolean folds() {
        return false;
    }

    @Override
    public boolean isBatched() {
        return true;
    }

    @Override
    public String render(List<String> arguments) {
        List<String> written = new ArrayList<>(arguments);
        int first = written.size() - keywords.size();
        for (int i = first; i < written.size(); i++) {
            written.set(i, keywords.get(i - first) + " => " + written.get(i));
        }
        return ScalarFunction.super.render(written);
    }
}
