package dev.sinter.function;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The text of DESCRIBE FUNCTION and of the reference, from the declarations beside the functions' code. */
public record FunctionHelp(
        String name, List<String> synonyms, List<String> signatures, String description, List<String> examples) {
    public static FunctionHelp of(String name, FunctionRegistry registry) {
        String key = name.toLowerCase(Locale.ROOT);
        CustomFunction own = registry.custom(key);
        if (own != null) {
            String description = "The session's own " + own.kind().name().toLowerCase(Locale.ROOT) + " function.";
            return new FunctionHelp(key, List.of(), List.of(key + own.signature()), description, List.of());
        }
        Set<String> synonyms = new TreeSet<>();
        Set<String> signatures = new TreeSet<>();
        Set<String> descriptions = new LinkedHashSet<>();
        List<String> examples = new ArrayList<>();
        for (SqlFunction overload : registry.describe(key)) {
            synonyms.addAll(List.of(overload.names().split(" ", -1)));
            String result = overload.returns().equals("same") ? "the first argument's type" : overload.returns();
            signatures.add(key + "(" + overload.takes() + ") -> " + result);
            if (!overload.description().isEmpty()) {
                descriptions.add(overload.description());
            }
            if (!overload.example().isEmpty()) {
                examples.add(overload.example());
            }
        }
        synonyms.remove(key);
        return new FunctionHelp(
                key, List.copyOf(synonyms), List.copyOf(signatures), String.join(" ", descriptions), examples);
    }
}
