package dev.sinter.parser;

import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;

/** The few built-in scalar functions whose parameters have names. */
final class ParameterNames {
    private ParameterNames() {}

    /** Arguments, of which some have names, in the order of the parameters. Another function's stay as they are. */
    static List<Expression> arrange(String function, List<Expression> written) {
        return switch (function) {
            case "mask" ->
                arrange(
                        function,
                        written,
                        List.of("str", "upperChar", "lowerChar", "digitChar", "otherChar"),
                        List.of(Literal.of("X"), Literal.of("x"), Literal.of("n"), Literal.nullOf(AtomicType.STRING)));
            case "variant_set", "try_variant_set" ->
                arrange(function, written, List.of("v", "path", "val", "create_if_missing"), List.of(Literal.TRUE));
            case "variant_strip_nulls" ->
                arrange(function, written, List.of("v", "include_arrays"), List.of(Literal.TRUE));
            default -> written;
        };
    }

    /** The defaults are those of the last parameters. */
    private static List<Expression> arrange(
            String function, List<Expression> written, List<String> names, List<Expression> defaults) {
        int required = names.size() - defaults.size();
        List<Expression> arguments = new ArrayList<>();
        for (Expression given : NamedArgument.arrange(function, names, required, written)) {
            arguments.add(given != null ? given : defaults.get(arguments.size() - required));
        }
        return arguments;
    }
}
