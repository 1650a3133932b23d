package dev.sinter.expression.operation;

import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that always runs one method, with the way it is written and what is known of its result. */
public record Operation(String name, Notation notation, Implementation method, Bounds range) implements ScalarFunction {
    /** How a call is written in a column's name. */
    public enum Notation {
        /** {@code name(a, b)}. */
        CALL,
        /** {@code (a name b)}. */
        INFIX,
        /** {@code a name b}, as Spark writes the sum of a date and an interval. */
        BARE_INFIX,
        /** {@code (name a)}. */
        PREFIX,
        /** {@code name(b, a)}: a constant that is written first comes last among the arguments, to be prepared. */
        REVERSED,
        /** {@code name(b FROM a)}, likewise. */
        FROM,
        /** Just the argument, as for an implicit cast. */
        HIDDEN
    }

    /** A call of which nothing is known but its type. */
    public static Call call(
            String name, Notation notation, Implementation method, DataType type, Expression... arguments) {
        return new Operation(name, notation, method, Bounds.Derived.NONE).call(type, arguments);
    }

    /** A call of this operation. */
    public Call call(DataType type, Expression... arguments) {
        return new Call(this, List.of(arguments), type);
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        return method;
    }

    @Override
    public Domain bounds(List<Domain> arguments, DataType result) {
        return range.of(arguments);
    }

    @Override
    public String render(List<String> arguments) {
        return switch (notation) {
            case CALL -> ScalarFunction.super.render(arguments);
            case INFIX -> "(" + String.join(" " + name + " ", arguments) + ")";
            case BARE_INFIX -> String.join(" " + name + " ", arguments);
            case PREFIX -> "(" + name + " " + arguments.get(0) + ")";
            case REVERSED -> {
                List<String> written = new ArrayList<>(arguments);
                Collections.rotate(written, 1);
                yield ScalarFunction.super.render(written);
            }
            case FROM -> name + "(" + arguments.get(1) + " FROM " + arguments.get(0) + ")";
            case HIDDEN -> arguments.get(0);
        };
    }

    // A record's own equals and hashCode are linked on first use, which takes milliseconds in a cold JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Operation that && name.equals(that.name) && method.equals(that.method);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
