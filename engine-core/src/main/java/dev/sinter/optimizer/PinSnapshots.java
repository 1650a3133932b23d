package dev.sinter.optimizer;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.datetime.Times;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.InputFile;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Scan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.transaction.ReadView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes one snapshot of each table, all at one moment, so that all parts of a query see the same rows, and the statistics stay true. It
 * reads the clock once too.
 *
 * <pre>
 * Relation t  =>  Scan t
 * current_date()  =>  DATE '2024-02-09'
 * </pre>
 */
public final class PinSnapshots implements Rule<LogicalPlan> {
    private final Settings reader;
    private final Cancellation cancellation;
    private final @Nullable QueryContext running;

    public PinSnapshots(Settings reader) {
        this(reader, new Cancellation());
    }

    public PinSnapshots(Settings reader, Cancellation cancellation) {
        this(reader, cancellation, null);
    }

    /** @param running the query that will read the snapshots, if any does */
    public PinSnapshots(Settings reader, Cancellation cancellation, @Nullable QueryContext running) {
        this.running = running;
        this.cancellation = cancellation;
        this.reader = reader;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        long now = plan.has(NodeKinds.CURRENT_TIME) ? Times.now() : 0;
        return ReadView.during(cancellation, () -> pin(plan, new HashMap<>(), new HashMap<>(), now));
    }

    private LogicalPlan pin(
            LogicalPlan plan, Map<TableRelation.Reference, Table> tables, Map<Table, TableSource> snapshots, long now) {
        if (!(plan instanceof TableRelation relation)) {
            boolean[] namesFiles = {false};
            LogicalPlan pinned = plan.mapChildren(child -> pin(child, tables, snapshots, now))
                    .transformExpressionsUp(
                            NodeKinds.SUBQUERY | NodeKinds.CURRENT_TIME | NodeKinds.INPUT_FILE, node -> {
                                if (node instanceof SubqueryExpression subquery) {
                                    return subquery.withPlan(pin(subquery.plan(), tables, snapshots, now));
                                }
                                namesFiles[0] |= node instanceof InputFile;
                                return node instanceof CurrentTime time ? time.valueAt(now) : node;
                            });
            return namesFiles[0] ? ScanFileProperties.resolve(pinned) : pinned;
        }
        List<Integer> ordinals = new ArrayList<>();
        for (int i = 0; i < relation.output().size(); i++) {
            ordinals.add(i);
        }
        TableSource snapshot = snapshots.computeIfAbsent(
                relation.current(tables, cancellation), table -> table.snapshot(reader, cancellation));
        if (running != null) {
            snapshot.keepFor(running);
        }
        return new Scan(relation.name(), snapshot, ordinals, relation.output()).at(relation.origin());
    }
}
