package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;
import dev.sinter.tree.TreeNode;
import java.util.Objects;

/** ALTER TABLE, ALTER VIEW and the other statements that put a changed entry in the place of one. */
public record Alter(TableName target, Subject subject, Alteration alteration) implements Command {
    /** What the statement says that its target is. */
    public enum Subject {
        TABLE,
        VIEW,
        EITHER
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        return Transaction.run(cancellation, transaction -> {
            TableName name = target.claim(session, cancellation, transaction);
            CatalogEntry entry = name.getFrom(catalog);
            boolean isView = entry.isCalledView();
            if (subject == (isView ? Subject.TABLE : Subject.VIEW)) {
                throw target.error(
                        "42809", target + (isView ? " is a view; use ALTER VIEW" : " is a table; use ALTER TABLE"));
            }
            Altering statement = new Altering(name, entry, session, cancellation, transaction);
            if (DeltaEntries.isPath(name.parts(), catalog)) {
                apply(new DeltaAlteration(alteration, true), statement);
                Objects.requireNonNull(entry.table()).roots().forEach(catalog.watches()::written);
                return Results.none();
            }
            transaction.willChange(catalog.resource(entry.id()));
            TableName.willChange(entry.resource(), transaction);
            CatalogEntry next =
                    apply(name.opened() == null ? alteration : new DeltaAlteration(alteration, false), statement);
            boolean sameRows = name.opened() == null
                    && Objects.equals(next.table(), entry.table())
                    && TreeNode.identical(next.view(), entry.view());
            transaction.onCommit(() -> {
                if (sameRows) {
                    catalog.redefine(entry.id(), old -> next.definition());
                } else {
                    catalog.create(next, true);
                    CachedRows.forgetReadersOf(entry.id(), catalog);
                }
            });
            return Results.none();
        });
    }

    private CatalogEntry apply(Alteration change, Altering statement) {
        try {
            return change.apply(statement);
        } catch (SinterException e) {
            throw e.at(target.origin());
        }
    }
}
