package dev.sinter.function;

import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that always runs one method, whose integer results lie in a known range. */
record PlainFunction(String name, Implementation implementation, Domain range) implements ScalarFunction {
    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        return implementation;
    }

    @Override
    public Domain bounds(List<Domain> arguments, DataType result) {
        return range;
    }

    @Override
    public String render(List<String> arguments) {
        if (Character.isLetter(name.charAt(0))) {
            return ScalarFunction.super.render(arguments);
        }
        return arguments.size() == 1 ? name + arguments.get(0) : "(" + String.join(" " + name + " ", arguments) + ")";
    }

    // A record's own equals and hashCode are linked on first use, which takes milliseconds in a cold JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlainFunction that
                && name.equals(that.name)
                && implementation.equals(that.implementation);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
