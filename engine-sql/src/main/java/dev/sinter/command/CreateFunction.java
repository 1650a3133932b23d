package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.Analyzer;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.catalog.View;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.time.Instant;
import java.util.List;

/** CREATE FUNCTION ... RETURN. The parts are those of a {@link Routine}. */
public record CreateFunction(
        NewEntry target,
        Routine.Signature signature,
        Routine.Characteristics characteristics,
        LogicalPlan body,
        String bodyText)
        implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        try {
            create(session, cancellation);
            return Results.none();
        } catch (SinterException e) {
            throw e.at(target.name().origin());
        }
    }

    private void create(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        EntryName id = FunctionNames.ofNew(target, catalog);
        Analyzer analyzer = session.analyzer(cancellation);
        boolean replace = target.ifTaken() == NewEntry.IfTaken.REPLACE;
        boolean taken = catalog.routines().find(id) != null
                || (id.isTemporary() && analyzer.functions().custom(id.name()) != null);
        if (taken && !replace) {
            refuseUnlessSkipped(id);
            return;
        }
        View definition = CreateView.madeNow(
                View.of(body, List.of(), List.of(), session.settings().dialect()), session, analyzer);
        Routine routine =
                analyzer.complete(new Routine(id, signature, characteristics, definition, bodyText, Instant.now()));
        FunctionNames.change(id, catalog, cancellation, () -> {
            if (!catalog.routines().create(routine, replace)) {
                refuseUnlessSkipped(id);
            } else if (id.isTemporary()) {
                session.unregisterFunction(id.name());
            }
        });
    }

    private void refuseUnlessSkipped(EntryName id) {
        if (target.ifTaken() != NewEntry.IfTaken.SKIP) {
            throw new SinterException("42723", "The function " + id + " already exists")
                    .named("ROUTINE_ALREADY_EXISTS");
        }
    }
}
