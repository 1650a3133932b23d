package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OrderingKey;
import dev.sinter.expression.SortOrder;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * One call, as a hook sees it.
 *
 * @param name the function's name as written, in lower case
 * @param list the arguments, cast as the signature says and with defaults filled in
 * @param context the session
 * @param order the keys of WITHIN GROUP, if any
 */
public record Arguments(String name, List<Expression> list, FunctionContext context, List<SortOrder> order) {
    public Arguments(String name, List<Expression> list, FunctionContext context) {
        this(name, list, context, List.of());
    }

    /** A call as it was written, with any {@link OrderingKey} after its arguments. */
    static Arguments written(String name, List<Expression> all, FunctionContext context) {
        int count = OrderingKey.firstIn(all);
        List<SortOrder> order = new ArrayList<>();
        for (int i = count; i < all.size(); i++) {
            order.add(((OrderingKey) all.get(i)).order());
        }
        return new Arguments(name, order.isEmpty() ? all : all.subList(0, count), context, order);
    }

    public int size() {
        return list.size();
    }

    public Expression get(int index) {
        return list.get(index);
    }

    public DataType type(int index) {
        return list.get(index).type();
    }

    public ZoneId zone() {
        return context.zone();
    }

    public Dialect dialect() {
        return context.dialect();
    }

    /** Whether a bad value is an error in this call, as it is in ANSI mode unless the function's name begins with try. */
    public boolean failsOnError() {
        return dialect().ansi() && !name.startsWith("try_");
    }

    /** An argument cast to a type. */
    public Expression cast(int index, DataType type) {
        return Casts.to(get(index), type, dialect());
    }

    /** An argument whose values the function puts in order. */
    public Expression orderable(int index) {
        if (!type(index).isOrderable()) {
            throw mismatch("values of type " + type(index).sql() + " have no order")
                    .named("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE");
        }
        return get(index);
    }

    /** The value of an argument that the language requires to be constant. */
    public Literal constant(int index) {
        if (!get(index).foldable()) {
            throw mismatch("argument " + (index + 1) + " must be a constant")
                    .named("DATATYPE_MISMATCH.NON_FOLDABLE_INPUT");
        }
        return Interpreter.fold(get(index), context.cancellation());
    }

    /** A call of a method, under this name and on these arguments. */
    public Call call(DataType result, Implementation method) {
        return call(result, method, list);
    }

    /** A call of a method, under this name, on other arguments. */
    public Call call(DataType result, Implementation method, List<? extends Expression> arguments) {
        return new Call(new PlainFunction(name, method, Domain.ANY), arguments, result);
    }

    /** The error for arguments of the wrong types. */
    public SinterException mismatch(String why) {
        StringJoiner types = new StringJoiner(", ", name + "(", ")");
        for (Expression argument : list) {
            types.add(argument.type().sql());
        }
        return new SinterException("42K09", "Cannot call " + types + ": " + why)
                .named("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE");
    }
}
