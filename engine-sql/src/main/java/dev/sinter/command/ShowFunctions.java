package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * SHOW FUNCTIONS.
 *
 * @param builtIn false for SHOW USER FUNCTIONS
 * @param pattern a {@link NamePattern}
 */
public record ShowFunctions(boolean builtIn, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Predicate<String> wanted = NamePattern.compile(pattern);
        List<List<String>> rows = new ArrayList<>();
        for (String name : FunctionRegistry.builtIn().names()) {
            if (builtIn && wanted.test(name)) {
                rows.add(List.of(name));
            }
        }
        return Results.of(List.of("function"), rows);
    }
}
