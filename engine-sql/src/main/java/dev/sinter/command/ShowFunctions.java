package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * SHOW FUNCTIONS.
 *
 * @param builtIn false for SHOW USER FUNCTIONS
 * @param pattern regular expressions with {@code |} between, in which {@code *} is any text
 */
public record ShowFunctions(boolean builtIn, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Pattern wanted;
        try {
            wanted = Pattern.compile(pattern.trim().replaceAll("\\*+", ".*"), Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new SinterException("42601", "The pattern of SHOW FUNCTIONS is not valid: " + e.getDescription(), e);
        }
        List<List<String>> rows = new ArrayList<>();
        for (String name : FunctionRegistry.builtIn().names()) {
            if (builtIn && wanted.matcher(name).matches()) {
                rows.add(List.of(name));
            }
        }
        return Results.of(List.of("function"), rows);
    }
}
