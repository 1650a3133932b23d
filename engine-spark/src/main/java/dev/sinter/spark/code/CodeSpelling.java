package dev.sinter.spark.code;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.extension.BoxedAggregate;
import dev.sinter.extension.RowSource;
import dev.sinter.extension.TableFunction;
import dev.sinter.function.CustomFunction;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.printer.Spelling;
import dev.sinter.rule.NodeKinds;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.query.SparkQuery;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.UserDefinedGenerator;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.immutable.Seq;

/** Writes each call of the application's code as a call of a function that it registers for the one query. */
public final class CodeSpelling implements Spelling {
    /** Calls that agree in these share a registration, so that Spark can tell when they are equal. */
    private record Use(Object function, List<DataType> arguments) {}

    private final SparkQuery query;
    private final Map<Use, String> names = new HashMap<>();

    public CodeSpelling(SparkQuery query) {
        this.query = query;
    }

    /** The plan without objects, which SQL cannot speak of. It refuses lambdas that cannot be sent. */
    public static LogicalPlan withoutObjects(LogicalPlan plan) {
        return ChainLambdas.apply(plan);
    }

    @Override
    public @Nullable Source relation(LogicalPlan operator) {
        TableFunction.Invocation call =
                operator instanceof TableRelation table ? RowSource.invocationOf(table.table()) : null;
        if (call == null) {
            return null;
        }
        List<Field> columns = new ArrayList<>();
        for (Attribute column : operator.output()) {
            columns.add(new Field("c" + columns.size(), column.type()));
        }
        StreamedRows rows = new StreamedRows(call);
        String name = register(
                call.function().name(), none -> new UserDefinedGenerator(SparkTypes.toSpark(columns), rows, none));
        return new Source(
                "(SELECT " + name + "())", columns.stream().map(Field::name).toList());
    }

    @Override
    public @Nullable String expression(Expression expression, Function<Expression, String> operands) {
        if (expression.has(NodeKinds.BATCH_CALL)) {
            throw SinterException.unsupported("on Spark, a function that another process computes");
        }
        if (expression instanceof AggregateCall call && call.function() instanceof BoxedAggregate function) {
            String name = names.computeIfAbsent(
                    new Use(function, Expression.typesOf(call.arguments())),
                    use -> register(function, use.arguments(), call.type()));
            return name + "(" + (call.distinct() ? "DISTINCT " : "") + Expression.join(call.arguments(), ", ", operands)
                    + ")"
                    + (call.filter().equals(Literal.TRUE)
                            ? ""
                            : " FILTER (WHERE " + operands.apply(call.filter()) + ")");
        }
        if (expression instanceof Call call
                && (call.function() instanceof CustomFunction
                        || call.function() instanceof ChainLambdas.ChainFunction)) {
            String name = names.computeIfAbsent(
                    new Use(call.function(), Expression.typesOf(call.children())),
                    use -> register(call.function(), use.arguments(), call.type()));
            return name + "(" + Expression.join(call.children(), ", ", operands) + ")";
        }
        RemoteLengthCheck fitting = RemoteLengthCheck.of(expression);
        if (fitting != null) {
            List<DataType> text = List.of(expression.type());
            CodeCall.Target target = new CodeCall.Target("fit", fitting, text, expression.type(), true);
            String name = register("fit", children -> new CodeCall(target, checked(children, text, "fit")));
            return name + "(" + operands.apply(expression.child(0)) + ")";
        }
        return null;
    }

    private String register(ScalarFunction function, List<DataType> arguments, DataType result) {
        if (function.deterministic()) {
            // These would call the function ahead of the condition that guards it, or on the other side of a join.
            query.spark().conf().set("spark.sql.subexpressionElimination.enabled", false);
            query.spark().conf().set("spark.sql.constraintPropagation.enabled", false);
        }
        RemoteFunction routine = function instanceof ChainLambdas.ChainFunction lambdas
                ? lambdas.chain()
                : new RemoteScalarFunction(
                        new SerializedClosure<>(describe(function.name()), Serializable.class, (Serializable) function),
                        arguments,
                        result);
        CodeCall.Target target =
                new CodeCall.Target(function.name(), routine, arguments, result, function.deterministic());
        return register(
                function.name(), children -> new CodeCall(target, checked(children, arguments, function.name())));
    }

    private String register(BoxedAggregate function, List<DataType> arguments, DataType result) {
        SerializedClosure<BoxedAggregate> code =
                new SerializedClosure<>(describe(function.name()), BoxedAggregate.class, function);
        CodeAggregate.Target target = new CodeAggregate.Target(function.name(), code, arguments, result);
        return register(
                function.name(),
                children -> new CodeAggregate(target, checked(children, arguments, function.name()), 0, 0));
    }

    private String register(
            String label,
            Function1<
                            Seq<org.apache.spark.sql.catalyst.expressions.Expression>,
                            org.apache.spark.sql.catalyst.expressions.Expression>
                    builder) {
        String name = query.newName(label);
        query.spark().sessionState().functionRegistry().createOrReplaceTempFunction(name, builder, "java_udf");
        query.dropFunctionOnClose(name);
        return name;
    }

    /** Refuses arguments to which Spark gives other types, since their values would be misread. */
    private static Seq<org.apache.spark.sql.catalyst.expressions.Expression> checked(
            Seq<org.apache.spark.sql.catalyst.expressions.Expression> given, List<DataType> expected, String name) {
        for (int i = 0; i < expected.size(); i++) {
            org.apache.spark.sql.types.DataType type = given.apply(i).dataType();
            if (!org.apache.spark.sql.types.DataType.equalsStructurally(
                    type, SparkTypes.toSpark(expected.get(i)), true)) {
                throw SinterException.unsupported("argument " + (i + 1) + " of " + describe(name)
                        + " on Spark, where it is " + type.simpleString() + " and not "
                        + expected.get(i).sql());
            }
        }
        return given;
    }

    private static String describe(String name) {
        return "the function " + Names.quote(name);
    }
}
