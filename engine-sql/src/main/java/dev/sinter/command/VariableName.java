package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.SessionVariable;
import dev.sinter.catalog.Variables;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A variable's name as a statement gives it. */
public record VariableName(List<String> parts, Origin origin) {
    /** The last part, after checking the rest. */
    String simpleName() {
        if (!Variables.canName(parts)) {
            throw new SinterException(
                            "42883",
                            Names.quote(parts)
                                    + " cannot be a variable, whose name follows only session or system.session")
                    .named("UNRESOLVED_VARIABLE")
                    .at(origin);
        }
        return parts.get(parts.size() - 1);
    }

    SessionVariable in(Variables variables) {
        try {
            return variables.get(parts);
        } catch (SinterException e) {
            throw e.at(origin);
        }
    }

    static void checkDistinct(List<VariableName> names, String sqlState) {
        Set<String> seen = new HashSet<>();
        for (VariableName name : names) {
            if (!seen.add(Names.key(name.simpleName()))) {
                throw new SinterException(
                                sqlState, "The variable " + Names.quote(name.simpleName()) + " is named twice")
                        .at(name.origin);
            }
        }
    }
}
