package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionHelp;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** DESCRIBE FUNCTION, which with EXTENDED adds synonyms and examples. */
public record DescribeFunction(String name, boolean extended) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        FunctionHelp help = FunctionHelp.of(name, session.analyzer().functions());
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
