package dev.sinter.aggregate;

import dev.sinter.expression.Expression;
import dev.sinter.types.AtomicType;
import java.util.List;

/** The built-in aggregate functions, and calls of them for rules that build their own. */
public final class Aggregates {
    public static final AggregateFunction COUNT = new Count();
    public static final AggregateFunction COUNT_IF = new CountIf();
    public static final AggregateFunction SUM = new Sum();
    public static final AggregateFunction AVG = new Average();
    public static final AggregateFunction MIN = new Extreme("min", false);
    public static final AggregateFunction MAX = new Extreme("max", true);
    public static final AggregateFunction BOOL_AND = new Extreme("bool_and", false);
    public static final AggregateFunction BOOL_OR = new Extreme("bool_or", true);

    private static final AggregateFunction ANY_VALUE = new AnyValue();

    private Aggregates() {}

    /** Counts the rows in which no argument is NULL; with no arguments, all rows. */
    public static AggregateCall count(List<Expression> arguments) {
        return new AggregateCall(COUNT, arguments, AtomicType.LONG);
    }

    /** The sum of a number or an interval. */
    public static AggregateCall sum(Expression value) {
        return new AggregateCall(SUM, List.of(value), Sum.resultType(value.type()));
    }

    /** Whether a function is {@code sum}, in ANSI mode or out of it. */
    public static boolean isSum(AggregateFunction function) {
        return function.equals(SUM)
                || (function instanceof LegacyTotal total && total.strict().equals(SUM));
    }

    /** The mean of a number or an interval. */
    public static AggregateCall average(Expression value) {
        return new AggregateCall(AVG, List.of(value), Average.resultType(value.type()));
    }

    /** A sum or a mean that is NULL where it would overflow. */
    public static AggregateCall nullOnOverflow(String name, AggregateCall strict) {
        return new AggregateCall(new NullOnOverflow(name, strict.function()), strict.arguments(), strict.type());
    }

    public static AggregateCall min(Expression value) {
        return new AggregateCall(MIN, List.of(value), value.type());
    }

    public static AggregateCall max(Expression value) {
        return new AggregateCall(MAX, List.of(value), value.type());
    }

    /** Whichever value that is not NULL is cheapest to keep; NULL if there is none. */
    public static AggregateCall anyValue(Expression value) {
        return new AggregateCall(ANY_VALUE, List.of(value), value.type());
    }

    /** The value of the first or the last row, in the order in which rows arrive. */
    public static AggregateCall pick(String name, Expression value, boolean last, boolean ignoreNulls) {
        return new AggregateCall(new FirstLast(name, last, ignoreNulls), List.of(value), value.type());
    }

    /** The variance of a double, or with {@code root} its standard deviation, in a sample or a whole population. */
    public static AggregateCall spread(String name, Expression value, boolean sample, boolean root) {
        return new AggregateCall(new Variance(name, sample, root), List.of(value), AtomicType.DOUBLE);
    }
}
