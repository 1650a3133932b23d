package dev.sinter.function.regex;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function whose second argument is a pattern, which is compiled while planning if it is or becomes a literal. */
record RegexCall(String name, String method) implements ScalarFunction {
    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        Regex regex = Regex.of(arguments.get(1));
        return Implementation.of(RegexFunctions.class, method, regex).safeIf(isSafe(regex.groups(), arguments));
    }

    private boolean isSafe(int groups, List<Expression> arguments) {
        if (groups < 0) {
            return false;
        }
        return switch (method) {
            case "extracted", "allExtracted" ->
                arguments.get(2) instanceof Literal group && group.value().low >= 0 && group.value().low <= groups;
            case "replaced" ->
                arguments.get(2) instanceof Literal with
                        && with.value().string().indexOf('$') < 0
                        && !with.value().string().endsWith("\\");
            default -> true;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RegexCall that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
