package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * SHOW FUNCTIONS.
 *
 * @param builtIn false for SHOW USER FUNCTIONS
 * @param user false for SHOW SYSTEM FUNCTIONS
 * @param pattern a {@link NamePattern}
 */
public record ShowFunctions(boolean builtIn, boolean user, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Predicate<String> wanted = NamePattern.compile(pattern);
        List<List<String>> rows = new ArrayList<>();
        FunctionRegistry functions = session.analyzer().functions();
        Set<String> names = new TreeSet<>(builtIn ? functions.names() : Set.of());
        names.addAll(user ? functions.customNames() : Set.of());
        for (String name : names) {
            if (wanted.test(name)) {
                rows.add(List.of(name));
            }
        }
        return Results.of(List.of("function"), rows);
    }
}
