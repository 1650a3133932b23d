package dev.sinter.command;

import dev.sinter.catalog.Routine;
import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionHelp;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** DESCRIBE FUNCTION, which with EXTENDED adds synonyms and examples. */
public record DescribeFunction(String name, boolean extended) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        FunctionRegistry functions = session.analyzer().functions();
        List<String> parts = List.of(name.split("\\.", -1));
        String last = parts.get(parts.size() - 1);
        boolean builtIn = parts.size() > 1 && FunctionRegistry.isBuiltIn(parts.subList(0, parts.size() - 1), last);
        if (!builtIn && !functions.contains(name)) {
            Routine routine =
                    session.catalog().routines().find(parts, session.catalog().currentSchema());
            if (routine != null) {
                return Results.of(List.of("function_desc"), RoutineDescription.rows(routine, extended));
            }
        }
        FunctionHelp help =
                builtIn ? FunctionHelp.of(last, FunctionRegistry.builtIn()) : FunctionHelp.of(name, functions);
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Function: " + help.name()));
        for (String signature : help.signatures()) {
            rows.add(List.of("Usage: " + signature));
        }
        rows.add(List.of("Description: " + help.description()));
        if (extended) {
            if (!help.synonyms().isEmpty()) {
                rows.add(List.of("Synonyms: " + String.join(", ", help.synonyms())));
            }
            for (String example : help.examples()) {
                rows.add(List.of("Example: " + example));
            }
        }
        return Results.of(List.of("function_desc"), rows);
    }
}
