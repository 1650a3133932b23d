package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** DROP FUNCTION. With TEMPORARY it also drops a function that the application has registered. */
public record DropFunction(TableName name, boolean temporary, boolean ifExists) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        EntryName id;
        if (temporary) {
            id = FunctionNames.temporary(name);
        } else {
            Routine routine = FunctionNames.lasting(name, "DROP FUNCTION", session);
            id = routine == null ? null : routine.id();
        }
        if (id != null) {
            boolean registered = temporary && session.unregisterFunction(id.name());
            if (catalog.routines().findOwn(id) != null || registered) {
                FunctionNames.change(
                        id, catalog, cancellation, () -> catalog.routines().drop(id));
                return Results.none();
            }
            if (temporary
                    && (catalog.routines().find(id) != null
                            || session.analyzer().functions().custom(id.name()) != null)) {
                throw Catalog.belongsToHost(id).at(name.origin());
            }
            FunctionNames.requireNotBuiltIn(id.name(), name, "DROP FUNCTION");
        }
        if (!ifExists) {
            throw FunctionNames.notFound(name, catalog);
        }
        return Results.none();
    }
}
