package dev.sinter.command;

import dev.sinter.analysis.Analyzer;
import dev.sinter.analysis.PlanTemplate;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;
import dev.sinter.tree.TreeNode;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write whose rows were analyzed with placeholders for its parameters, so that it can run with any values of their types. */
public final class WriteTemplate {
    /** Runs the statement once its table has been claimed. */
    @FunctionalInterface
    interface Run {
        long write(LogicalPlan rows, Environment session, Cancellation cancellation);
    }

    private final TableName target;
    private final Table table;
    private final TableDefinition definition;
    private final PlanTemplate rows;
    private final Run run;

    WriteTemplate(TableName target, Table table, TableDefinition definition, PlanTemplate rows, Run run) {
        this.target = target;
        this.table = table;
        this.definition = definition;
        this.rows = rows;
        this.run = run;
    }

    /** Null for a statement that needs its values, or whose table is opened afresh for each run. */
    public static @Nullable WriteTemplate of(
            Command command,
            Function<LogicalPlan, @Nullable PlanTemplate> templates,
            Analyzer analyzer,
            Environment session) {
        TableName target = command instanceof ChangeRows change && !change.mayEvolve(session)
                ? change.target()
                : command instanceof Insert insert ? insert.target() : null;
        CatalogEntry entry = target == null ? null : session.catalog().find(target.parts());
        if (entry == null || entry.resource() == null) {
            return null;
        }
        return command instanceof ChangeRows change
                ? change.template(templates, analyzer, session)
                : BatchInsert.template((Insert) command, entry, templates, session);
    }

    /** The write for some values. Should its name mean another table by the time that it runs, {@code plain} runs instead. */
    public Write with(List<? extends Expression> values, Supplier<Command> plain) {
        return (session, cancellation, transaction) -> {
            target.pin(session.catalog(), transaction);
            CatalogEntry entry = session.catalog().find(target.parts());
            if (entry == null || !table.equals(entry.table()) || !TreeNode.identical(entry.definition(), definition)) {
                return ((Write) plain.get()).write(session, cancellation, transaction);
            }
            TableName.willChange(table.resource(), transaction);
            return run.write(rows.with(values), session, cancellation);
        };
    }
}
