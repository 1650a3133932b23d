package dev.sinter;

import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the names that {@code col} takes. Unlike in SQL, only dots and backquotes are special in them. */
final class ColumnNameParser {
    private static final Pattern PART = Pattern.compile("`((?:[^`]++|``)*+)`|([^.`]++)");

    private ColumnNameParser() {}

    /** A possibly qualified column or star. */
    static Expression parse(String name) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(name);
        int at = 0;
        while (part.region(at, name.length()).lookingAt()) {
            boolean last = part.end() == name.length();
            if (last && part.group().equals("*")) {
                return new Star(parts, List.of());
            }
            parts.add(part.group(1) == null ? part.group() : part.group(1).replace("``", "`"));
            if (last) {
                return new UnresolvedAttribute(parts);
            }
            if (name.charAt(part.end()) != '.') {
                break;
            }
            at = part.end() + 1;
        }
        throw new SinterException(
                        "42601", "'" + name + "' is not a column name: put a part that holds a dot between backquotes")
                .named("INVALID_ATTRIBUTE_NAME_SYNTAX");
    }
}
