package dev.sinter.function.conditional;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Tests and replacements for NaN, zero and NULL. */
public final class MissingValues {
    public static final String NAMES = "isnan nanvl nullifzero zeroifnull";

    private MissingValues() {}

    @SqlFunction(
            names = "isnan",
            takes = "double|float",
            returns = "boolean",
            description = "Whether a number is NaN. NULL is not.",
            example = "isnan(double('NaN')) => true")
    public static Expression isNan(Arguments call) {
        return call.call(AtomicType.BOOLEAN, Implementation.of(MissingValues.class, "holdsNan"));
    }

    @Scalar
    public static boolean holdsNan(Value number) {
        return !number.isNull && Double.isNaN(number.real);
    }

    @SqlFunction(
            names = "nanvl",
            takes = "double|float, double|float",
            returns = "double or float",
            description = "The first number, or the second if the first is NaN.",
            example = "nanvl(double('NaN'), 2) => 2.0")
    public static Expression nanvl(Arguments call) {
        DataType type = call.type(0) == call.type(1) ? call.type(0) : AtomicType.DOUBLE;
        Expression first = call.cast(0, type);
        Expression second = call.cast(1, type);
        if (!first.deterministic()) {
            return call.call(type, Implementation.of(MissingValues.class, "unlessNan"), List.of(first, second));
        }
        return CaseWhen.of(
                Call.of(Implementation.of(MissingValues.class, "holdsNan"), AtomicType.BOOLEAN, first), second, first);
    }

    @Scalar(returnsNull = true, nulls = "$1")
    public static void unlessNan(double first, Value second, Value out) {
        out.isNull = Double.isNaN(first) && second.isNull;
        out.real = Double.isNaN(first) ? second.real : first;
    }

    @SqlFunction(
            names = "nullifzero",
            takes = "any",
            returns = "same",
            description = "NULL if the argument is zero, and otherwise the argument.",
            example = "nullifzero(0) => NULL")
    public static Expression nullIfZero(Arguments call) {
        return ConditionalFunctions.nullIf(
                new Arguments(call.name(), List.of(call.get(0), Literal.of(0)), call.context()));
    }

    @SqlFunction(
            names = "zeroifnull",
            takes = "any",
            returns = "numeric",
            description = "Zero if the argument is NULL, and otherwise the argument.",
            example = "zeroifnull(NULL) => 0")
    public static Expression zeroIfNull(Arguments call) {
        DataType type = Coercion.commonType(call.type(0), AtomicType.INT, call.dialect());
        if (type == null) {
            throw call.mismatch("the argument must be a number");
        }
        return new Coalesce(List.of(call.cast(0, type), Casts.to(Literal.of(0), type)));
    }
}
