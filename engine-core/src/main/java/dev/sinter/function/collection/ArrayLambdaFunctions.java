package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.Arguments;
import dev.sinter.function.Lambda;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The higher-order functions on arrays, each a rewrite to a {@link Binder}. */
public final class ArrayLambdaFunctions {
    public static final String NAMES = "transform filter exists forall aggregate reduce zip_with array_sort";

    private ArrayLambdaFunctions() {}

    @SqlFunction(
            names = "transform",
            takes = "any, any",
            returns = "an array",
            description = "The lambda's value for each element. A second parameter is the index, from 0.",
            example = "transform(array(10, 20), (x, i) -> x + i) => [10,21]")
    public static Expression transform(Arguments call) {
        Binder.Body body = Lambda.bodyOf(call.get(1), 1, Elements.typeOf(call, 0), AtomicType.INT);
        return Binder.of(Binder.Form.COLLECT, List.of(call.get(0)), body);
    }

    @SqlFunction(
            names = "filter",
            takes = "any, any",
            returns = "the array's type",
            description = "The elements for which the lambda is true. A second parameter is the index, from 0.",
            example = "filter(array(1, 2, 3), x -> x % 2 = 1) => [1,3]")
    public static Expression filter(Arguments call) {
        Binder.Body test = predicate(call, Lambda.bodyOf(call.get(1), 1, Elements.typeOf(call, 0), AtomicType.INT));
        return Binder.let(call.get(0), array -> select(array, Binder.of(Binder.Form.COLLECT, List.of(array), test)));
    }

    @SqlFunction(
            names = "exists",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the lambda is true for some element: the OR of its values.",
            example = "exists(array(1, 2), x -> x > 1) => true")
    public static Expression exists(Arguments call) {
        return any(call, test -> test);
    }

    @SqlFunction(
            names = "forall",
            takes = "any, any",
            returns = "boolean",
            description = "Whether the lambda is true for every element: the AND of its values.",
            example = "forall(array(1, 2), x -> x > 1) => false")
    public static Expression forall(Arguments call) {
        return new Not(any(call, Not::new));
    }

    private static Expression any(Arguments call, UnaryOperator<Expression> outcome) {
        Binder.Body test = predicate(call, Lambda.bodyOf(call.get(1), 1, Elements.typeOf(call, 0)));
        Attribute found = new Attribute("found", AtomicType.BOOLEAN);
        Binder.Body step = new Binder.Body(
                List.of(found, test.variables().get(0)), Or.of(List.of(found, outcome.apply(test.value()))));
        return Binder.of(Binder.Form.FOLD_UNTIL_TRUE, List.of(call.get(0), Literal.FALSE), step);
    }

    @SqlFunction(
            names = "aggregate reduce",
            takes = "any, any, any, any?",
            returns = "the type of the start, or of the second lambda",
            description = "Starts with a state, and replaces it by the lambda's value for the state and each element in"
                    + " turn. A second lambda turns the last state into the result.",
            example = "aggregate(array(1, 2, 3), 0, (sum, x) -> sum + x, sum -> sum * 10) => 60")
    public static Expression aggregate(Arguments call) {
        DataType element = Elements.typeOf(call, 0);
        if (call.get(1) instanceof Lambda) {
            throw call.mismatch("the start must be a value");
        }
        Binder.Body step = returning(call, call.type(1), Lambda.bodyOf(call.get(2), 2, call.type(1), element));
        if (call.size() == 3) {
            return Binder.of(Binder.Form.FOLD, List.of(call.get(0), call.get(1)), step);
        }
        Binder.Body finish = Lambda.bodyOf(call.get(3), 1, call.type(1));
        return Binder.let(call.get(0), array -> {
            Expression last = Binder.of(Binder.Form.FOLD, List.of(array, call.get(1)), step);
            Expression result = Binder.of(Binder.Form.LET, List.of(last), finish);
            return new CaseWhen(List.of(new IsNotNull(array), result, Literal.nullOf(result.type())));
        });
    }

    @SqlFunction(
            names = "zip_with",
            takes = "any, any, any",
            returns = "an array",
            description = "The lambda's value for the two elements at each index, with NULL past the shorter's end.",
            example = "zip_with(array(1, 2), array(10), (x, y) -> x + y) => [11,null]")
    public static Expression zipWith(Arguments call) {
        Binder.Body body = Lambda.bodyOf(call.get(2), 2, Elements.typeOf(call, 0), Elements.typeOf(call, 1));
        return zipped(body, call.get(0), call.get(1));
    }

    @SqlFunction(
            names = "array_sort",
            takes = "any, any?",
            returns = "the array's type",
            description = "The array in ascending order with NULLs last, or in the order of a lambda that returns a"
                    + " negative int, 0 or a positive int as its first parameter is less, equal or greater.",
            example = "array_sort(array(1, 3, 2), (a, b) -> b - a) => [3,2,1]")
    public static Expression arraySort(Arguments call) {
        DataType element = Elements.typeOf(call, 0);
        if (call.size() == 1) {
            return ArrayOrder.sorted(call, Literal.TRUE, false);
        }
        Binder.Body comparator = returning(call, AtomicType.INT, Lambda.bodyOf(call.get(1), 2, element, element));
        return Binder.of(Binder.Form.SORT, List.of(call.get(0)), comparator);
    }

    /** The values of a body that has a variable for each array's element, and none for the index. */
    static Binder zipped(Binder.Body body, Expression... arrays) {
        List<Attribute> variables = new ArrayList<>(body.variables());
        variables.add(new Attribute("_", AtomicType.INT));
        return Binder.of(Binder.Form.COLLECT, List.of(arrays), new Binder.Body(variables, body.value()));
    }

    static Expression select(Expression array, Expression mask) {
        return Call.of(ArrayEdits.method("select"), array.type(), array, mask);
    }

    static Binder.Body predicate(Arguments call, Binder.Body body) {
        return returning(call, AtomicType.BOOLEAN, body);
    }

    private static Binder.Body returning(Arguments call, DataType type, Binder.Body body) {
        DataType given = body.value().type();
        if (given != AtomicType.NULL && !differOnlyInNames(given, type)) {
            throw new SinterException(
                            "42K09",
                            "The lambda of " + call.name() + " must return " + type.sql() + ", not " + given.sql())
                    .named("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE");
        }
        return new Binder.Body(body.variables(), Casts.to(body.value(), type, call.dialect()));
    }

    private static boolean differOnlyInNames(DataType left, DataType right) {
        List<DataType> parts = left.children();
        if (parts.isEmpty()) {
            return left.equals(right);
        }
        boolean alike = left.getClass() == right.getClass()
                && parts.size() == right.children().size();
        for (int i = 0; alike && i < parts.size(); i++) {
            alike = differOnlyInNames(parts.get(i), right.children().get(i));
        }
        return alike;
    }
}
