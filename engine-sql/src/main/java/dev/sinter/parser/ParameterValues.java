package dev.sinter.parser;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.Map;

/** The values of a statement's parameters: constant expressions, by position or by name. */
public record ParameterValues(List<? extends Expression> positional, Map<String, ? extends Expression> named) {
    public static final ParameterValues NONE = new ParameterValues(List.of(), Map.of());

    public static ParameterValues of(List<? extends Expression> positional) {
        return new ParameterValues(positional, Map.of());
    }

    public static ParameterValues of(Map<String, ? extends Expression> named) {
        return new ParameterValues(List.of(), named);
    }
}
