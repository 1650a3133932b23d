package dev.sinter.extension;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.result.JavaValues;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.JavaScalars;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Casts a call's arguments to what the code takes. No cast drops a fraction or a time of day. */
final class ArgumentCasts {
    private ArgumentCasts() {}

    /** The one type whose values a class holds, if there is one. */
    static @Nullable DataType typeOf(Class<?> parameter) {
        Class<?> boxed = MethodType.methodType(parameter).wrap().returnType();
        DataType type = JavaScalars.typeOf(boxed);
        boolean jdbc = boxed == java.sql.Date.class || boxed == java.sql.Timestamp.class;
        return type instanceof AtomicType && (jdbc || boxed == JavaValues.classOf(type)) ? type : null;
    }

    /** {@code (bigint, List) -> string}. */
    static String signature(List<Class<?>> parameters, DataType result) {
        StringJoiner text = new StringJoiner(", ", "(", ") -> " + result.sql());
        for (Class<?> parameter : parameters) {
            DataType type = typeOf(parameter);
            text.add(type != null ? type.sql() : parameter == Object.class ? "any" : parameter.getSimpleName());
        }
        return text.toString();
    }

    static void requireCount(Arguments call, Boundary boundary, int count) {
        if (call.size() != count) {
            throw new SinterException(
                    "42605",
                    "Cannot call " + boundary.name() + " with " + call.size()
                            + (call.size() == 1 ? " argument" : " arguments") + ": it takes " + count);
        }
    }

    static List<Expression> toClasses(Arguments call, Boundary boundary, List<Class<?>> parameters) {
        requireCount(call, boundary, parameters.size());
        List<Expression> cast = new ArrayList<>();
        for (Class<?> parameter : parameters) {
            cast.add(toClass(call, cast.size(), parameter, boundary));
        }
        return cast;
    }

    private static Expression toClass(Arguments call, int index, Class<?> parameter, Boundary boundary) {
        DataType given = call.type(index);
        if (parameter == java.sql.Timestamp.class && Coercion.isDatetime(given)) {
            // It shows a time without a zone in the JVM's zone, where a cast would use the session's.
            return call.get(index);
        }
        DataType wanted =
                parameter == BigDecimal.class && given.isIntegral() ? Coercion.asDecimal(given) : typeOf(parameter);
        if (wanted != null) {
            return toType(call, index, wanted);
        }
        Class<?> offered = given instanceof StructType ? boundary.rows().type() : JavaValues.classOf(given);
        if (given != AtomicType.NULL && !parameter.isAssignableFrom(offered)) {
            throw call.mismatch("argument " + (index + 1) + " would be a " + offered.getTypeName()
                    + ", but the function takes a " + parameter.getTypeName());
        }
        return call.get(index);
    }

    static Expression toType(Arguments call, int index, DataType wanted) {
        DataType given = call.type(index);
        if (!given.equals(wanted) && (!Coercion.canImplicitlyCast(given, wanted) || dropsDigits(given, wanted))) {
            throw call.mismatch("argument " + (index + 1) + " must be of type " + wanted.sql() + ", or be cast to it");
        }
        return call.cast(index, wanted);
    }

    private static boolean dropsDigits(DataType from, DataType to) {
        if (from.layout() == Layout.NESTED) {
            for (int i = 0; i < Math.min(from.children().size(), to.children().size()); i++) {
                if (dropsDigits(from.children().get(i), to.children().get(i))) {
                    return true;
                }
            }
            return false;
        }
        if (to.isIntegral() || to instanceof DecimalType) {
            return from.isFloating()
                    || (from instanceof DecimalType decimal
                            && decimal.scale() > Coercion.asDecimal(to).scale());
        }
        return (from == AtomicType.DOUBLE && to == AtomicType.FLOAT)
                || (to == AtomicType.DATE && from != to && Coercion.isDatetime(from));
    }
}
