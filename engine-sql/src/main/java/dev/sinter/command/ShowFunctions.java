package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.Routine;
import dev.sinter.context.Cancellation;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * SHOW FUNCTIONS.
 *
 * @param builtIn false for SHOW USER FUNCTIONS
 * @param user false for SHOW SYSTEM FUNCTIONS
 * @param schema whose lasting functions are shown, or null for the current one
 * @param pattern a {@link NamePattern}
 */
public record ShowFunctions(
        boolean builtIn, boolean user, @Nullable List<String> schema, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Predicate<String> wanted = NamePattern.compile(pattern);
        List<List<String>> rows = new ArrayList<>();
        FunctionRegistry functions = session.analyzer().functions();
        Set<String> names = new TreeSet<>(builtIn ? functions.names() : Set.of());
        names.addAll(user ? functions.customNames() : Set.of());
        names.removeIf(wanted.negate());
        Catalog catalog = session.catalog();
        String shown = schema == null ? catalog.currentSchema() : Catalog.schemaName(schema);
        if (schema != null && !catalog.hasSchema(shown)) {
            throw catalog.schemaNotFound(shown);
        }
        for (Routine routine : user ? catalog.routines().all() : List.<Routine>of()) {
            boolean visible =
                    routine.id().isTemporary() || routine.id().schema().equalsIgnoreCase(shown);
            if (visible && (wanted.test(routine.id().name()) || wanted.test(routine.fullName()))) {
                names.add(Names.key(routine.fullName()));
            }
        }
        names.forEach(name -> rows.add(List.of(name)));
        return Results.of(List.of("function"), rows);
    }
}
