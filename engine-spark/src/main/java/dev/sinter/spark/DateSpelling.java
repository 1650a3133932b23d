package dev.sinter.spark;

import dev.sinter.datetime.DateArithmetic;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Try;
import dev.sinter.printer.Spelling;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spark's arithmetic on days and seconds wraps around, so it is written on integers, whose overflow Spark does notice. */
final class DateSpelling implements Spelling {
    @Override
    public @Nullable String expression(Expression expression, Function<Expression, String> operands) {
        if (!(expression instanceof Call call)) {
            return null;
        }
        Method method = call.implementation().method();
        if (method.getDeclaringClass() != DateArithmetic.class) {
            return null;
        }
        return switch (method.getName()) {
            case "addDays" -> shift(call, true, operands);
            case "subtractDays" -> shift(call, false, operands);
            case "addDayInterval" ->
                shift(call, call.implementation().prepared().get(0).equals(1), operands);
            default -> null;
        };
    }

    @Override
    public @Nullable String call(String name, List<Expression> arguments, Function<Expression, String> operands) {
        return switch (name) {
            case "datediff", "date_diff" ->
                arguments.size() == 2
                        ? "(" + Expression.join(arguments, " - ", date -> "unix_date(" + operands.apply(date) + ")")
                                + ")"
                        : null;
            case "next_day", "last_day" ->
                checking("date_from_unix_date(unix_date(%s) + 31 - 31)", name, arguments, operands);
            case "trunc" -> checking("date_from_unix_date(unix_date(%s) - 366 + 366)", name, arguments, operands);
            case "from_unixtime" -> checking("unix_seconds(timestamp_seconds(%s))", name, arguments, operands);
            case "to_time", "try_to_time" -> toMicros(name, Expression.join(arguments, ", ", operands));
            // Half a nanosecond makes Spark round a double's, which it would cut.
            case "time_from_seconds" ->
                toMicros(
                        name,
                        operands.apply(arguments.get(0))
                                + (arguments.get(0).type().isFloating() ? " + 5E-10" : ""));
            default -> null;
        };
    }

    /** These calls give a time(6), in which Spark leaves nanoseconds. */
    private static String toMicros(String name, String arguments) {
        return "time_trunc('MICROSECOND', " + name + "(" + arguments + "))";
    }

    /** A call whose first argument takes a detour that overflows where the function might wrap around. */
    private static String checking(
            String detour, String name, List<Expression> arguments, Function<Expression, String> operands) {
        List<String> printed = new ArrayList<>(arguments.stream().map(operands).toList());
        printed.set(0, detour.replace("%s", printed.get(0)));
        return name + "(" + String.join(", ", printed) + ")";
    }

    private static String shift(Call call, boolean forward, Function<Expression, String> operands) {
        String date = "unix_date(" + operands.apply(call.child(0)) + ")";
        String days = "CAST(" + operands.apply(call.child(1)) + " AS INT)";
        String sum = call.function() instanceof Try
                ? (forward ? "try_add(" : "try_subtract(") + date + ", " + days + ")"
                : date + (forward ? " + " : " - ") + days;
        return "date_from_unix_date(" + sum + ")";
    }
}
