package dev.sinter.function.random;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values that differ from row to row. See {@link RandomCall} for what a seed does. */
public final class RandomFunctions {
    public static final String NAMES = "rand random randn uniform randstr uuid shuffle monotonically_increasing_id";

    private RandomFunctions() {}

    @SqlFunction(
            names = "rand random",
            takes = "any?",
            returns = "double",
            description = "A random number from 0 up to 1. A constant seed makes the sequence repeatable.",
            example = "rand(0) => 0.7604953758285915")
    public static Expression rand(Arguments call) {
        return draw(call, "nextDouble", 0, AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "randn",
            takes = "any?",
            returns = "double",
            description = "A random number from the standard normal distribution, with an optional seed.",
            example = "randn(0) => 1.6034991609278433")
    public static Expression randn(Arguments call) {
        return draw(call, "nextGaussian", 0, AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "uniform",
            takes = "any, any, any?",
            returns = "numeric",
            description =
                    "A random number between two constants, of the type that they have in common, with an optional seed.",
            example = "uniform(0, 100, 0) => 76")
    public static Expression uniform(Arguments call) {
        DataType low = call.constant(0).type();
        DataType high = call.constant(1).type();
        if (!(low.isNumeric() || low == AtomicType.NULL) || !(high.isNumeric() || high == AtomicType.NULL)) {
            throw call.mismatch("the bounds must be numbers");
        }
        Expression fraction = draw(call, "nextDouble", 2, AtomicType.DOUBLE);
        if (low == AtomicType.NULL || high == AtomicType.NULL) {
            return Literal.nullOf(AtomicType.DOUBLE);
        }
        Expression least = call.cast(0, AtomicType.DOUBLE);
        Expression width = new Arithmetic(Arithmetic.Operator.SUBTRACT, call.cast(1, AtomicType.DOUBLE), least);
        Expression part = new Arithmetic(Arithmetic.Operator.MULTIPLY, width, fraction);
        return Casts.to(new Arithmetic(Arithmetic.Operator.ADD, least, part), uniformType(low, high));
    }

    private static DataType uniformType(DataType low, DataType high) {
        if (low.isFloating() || high.isFloating()) {
            return low == AtomicType.DOUBLE || high == AtomicType.DOUBLE ? AtomicType.DOUBLE : AtomicType.FLOAT;
        }
        if (low.isIntegral() != high.isIntegral()) {
            return low.isIntegral() ? high : low;
        }
        return Objects.requireNonNull(Coercion.commonType(low, high));
    }

    @SqlFunction(
            names = "randstr",
            takes = "int, any?",
            returns = "string",
            description = "So many random digits and ASCII letters, with an optional seed.",
            example = "randstr(3, 0) => ceV")
    public static Expression randstr(Arguments call) {
        Literal length = call.constant(0);
        if (!length.isNull() && length.value().low < 0) {
            throw call.mismatch("the length must not be negative");
        }
        Expression count = length.isNull() ? Literal.of(0) : length;
        return new Call(
                new RandomCall(call.name(), "nextText", seed(call, 1), call.size() > 1),
                List.of(count),
                AtomicType.STRING);
    }

    @SqlFunction(
            names = "uuid",
            takes = "any?",
            returns = "string",
            description = "A random version 4 UUID, with an optional seed.",
            example = "length(uuid()) => 36")
    public static Expression uuid(Arguments call) {
        return isSeeded(call, 0)
                ? draw(call, "nextSeededUuid", 0, AtomicType.STRING)
                : new Call(new RandomCall(call.name(), "nextUuid", null, false), List.of(), AtomicType.STRING);
    }

    @SqlFunction(
            names = "shuffle",
            takes = "array, any?",
            returns = "the array's type",
            description = "The elements in a random order, with an optional seed.",
            example = "shuffle(array(1, 2, 3), 1) => [2,1,3]")
    public static Expression shuffle(Arguments call) {
        Long seed = isSeeded(call, 1) ? seed(call, 1) : null;
        return new Call(
                new RandomCall(call.name(), "nextOrder", seed, seed != null), List.of(call.get(0)), call.type(0));
    }

    @SqlFunction(
            names = "monotonically_increasing_id",
            takes = "",
            returns = "bigint",
            description = "A number that is unique, and grows from row to row. The numbers need not be consecutive.",
            example = "monotonically_increasing_id() => 0")
    public static Expression id(Arguments call) {
        return new Call(new RandomCall(call.name(), "nextId", null, true), List.of(), AtomicType.LONG);
    }

    private static Expression draw(Arguments call, String method, int seedIndex, DataType type) {
        Long seed = seed(call, seedIndex);
        return new Call(new RandomCall(call.name(), method, seed, seed != null), List.of(), type);
    }

    /** For {@code uuid} and {@code shuffle} a seed of NULL is none, while the others take it as 0. */
    private static boolean isSeeded(Arguments call, int index) {
        return index < call.size() && !call.constant(index).isNull();
    }

    private static @Nullable Long seed(Arguments call, int index) {
        if (index >= call.size()) {
            return null;
        }
        DataType type = call.type(index);
        if (type != AtomicType.INT && type != AtomicType.LONG && type != AtomicType.NULL) {
            throw call.mismatch("the seed must be an int or a bigint");
        }
        Literal seed = call.constant(index);
        return seed.isNull() ? 0 : seed.value().low;
    }
}
