package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@link SqlFunction} method, with its signature parsed. */
final class Overload {
    /** Among overloads that an argument widens to, the earliest type here wins. */
    private static final List<DataType> NARROWEST_FIRST = List.of(
            AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG, AtomicType.DOUBLE, AtomicType.FLOAT);

    /** Among overloads that need any other cast, such as from a string or a bare NULL, the earliest type here wins. */
    private static final List<DataType> MOST_GENERAL_FIRST = List.of(
            AtomicType.STRING,
            AtomicType.DOUBLE,
            AtomicType.LONG,
            AtomicType.INT,
            AtomicType.TIMESTAMP,
            AtomicType.DATE);

    private static final int CONVERSION_COST = 100;

    private final Method method;
    private final SqlFunction declaration;
    private final List<Parameter> parameters = new ArrayList<>();

    Overload(Method method, SqlFunction declaration) {
        this.method = method;
        this.declaration = declaration;
        if (!declaration.takes().isEmpty()) {
            for (String parameter : declaration.takes().split(",", -1)) {
                parameters.add(new Parameter(parameter.trim()));
            }
        }
    }

    SqlFunction declaration() {
        return declaration;
    }

    String methodName() {
        return method.getName();
    }

    boolean takes(int count) {
        int size = parameters.size();
        return count < size
                ? parameters.get(count).optional()
                : count == size || (size > 0 && parameters.get(size - 1).repeats());
    }

    /** The error for arguments that this does not accept. Its condition tells of the first one that is at fault. */
    SinterException mismatch(Arguments call, String usage) {
        SinterException failure = call.mismatch(usage);
        for (int i = 0; i < call.size(); i++) {
            Parameter parameter = parameter(i);
            if (!parameter.isCommon() && parameter.accept(call.type(i)) == null) {
                return failure.named(
                        "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
                        "sqlExpr",
                        call.name() + "(...)",
                        "paramIndex",
                        Names.ordinal(i),
                        "requiredType",
                        parameter.types(),
                        "inputSql",
                        call.get(i).sql(),
                        "inputType",
                        call.type(i).sql());
            }
        }
        return failure.named(
                "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
                "sqlExpr",
                call.name() + "(...)",
                "functionName",
                Names.quote(call.name()),
                "dataType",
                Expression.typesOf(call.list()).stream()
                        .map(DataType::sql)
                        .toList()
                        .toString());
    }

    /** The types that the arguments must be cast to, or null if one cannot be. */
    @Nullable
    List<DataType> accept(List<DataType> given, Dialect dialect) {
        List<DataType> shared = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            if (parameter(i).isCommon()) {
                shared.add(given.get(i));
            }
        }
        DataType common = shared.isEmpty() ? null : Coercion.commonType(shared, dialect);
        List<DataType> accepted = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            DataType type = parameter(i).isCommon() ? common : parameter(i).accept(given.get(i));
            if (type == null) {
                return null;
            }
            accepted.add(type);
        }
        return accepted;
    }

    /** How far the arguments are from the types that an overload accepts them as. */
    static int distance(List<DataType> given, List<DataType> accepted) {
        int total = 0;
        for (int i = 0; i < given.size(); i++) {
            DataType from = given.get(i);
            DataType to = accepted.get(i);
            if (!from.equals(to)) {
                boolean widens = from != AtomicType.NULL
                        && from != AtomicType.STRING
                        && to.equals(Coercion.commonType(from, to));
                total += widens ? rank(NARROWEST_FIRST, to) : CONVERSION_COST + rank(MOST_GENERAL_FIRST, to);
            }
        }
        return total;
    }

    private static int rank(List<DataType> order, DataType type) {
        return 1 + (order.contains(type) ? order.indexOf(type) : order.size());
    }

    Expression apply(Arguments written, List<DataType> accepted) {
        List<Expression> list = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            list.add(written.cast(i, accepted.get(i)));
        }
        for (int i = written.size(); i < parameters.size(); i++) {
            Literal omitted = parameters.get(i).defaultValue();
            if (omitted != null) {
                list.add(omitted);
            }
        }
        Arguments arguments = new Arguments(written.name(), list, written.context(), written.order());
        return Expression.class.isAssignableFrom(method.getReturnType()) ? runHook(arguments) : call(arguments);
    }

    private Expression runHook(Arguments arguments) {
        try {
            return (Expression) method.invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e.getCause();
            throw SinterException.from(cause == null ? e : cause);
        }
    }

    private Expression call(Arguments arguments) {
        Implementation implementation = List.of(method.getParameterTypes()).contains(ZoneId.class)
                ? Implementation.of(method.getDeclaringClass(), method.getName(), arguments.zone())
                : Implementation.of(method.getDeclaringClass(), method.getName());
        if (declaration.nullOutsideAnsi() && !arguments.dialect().ansi()) {
            implementation = implementation.orNull();
        }
        long[] bounds = declaration.bounds();
        Domain range = bounds.length == 0 ? Domain.ANY : new Domain(bounds[0], bounds[1], true);
        DataType result =
                declaration.returns().equals("same") ? arguments.type(0) : Parameter.named(declaration.returns());
        return new Call(new PlainFunction(arguments.name(), implementation, range), arguments.list(), result);
    }

    private Parameter parameter(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1));
    }
}
