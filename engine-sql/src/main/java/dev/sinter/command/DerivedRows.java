package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that code computes by pulling the rows of other queries, which an operator, being pushed its input, cannot do.
 * Those queries run inside the one that scans this, on its snapshots and within its limits. No condition or limit moves
 * into them.
 */
public final class DerivedRows implements Table {
    /** The code. */
    public interface Body {
        /** Starts on plans that are the table's inputs, with their snapshots taken. */
        BatchSource scan(List<LogicalPlan> inputs, ScanRequest request, QueryContext context);
    }

    /** Takes the snapshots of a plan's tables and caches for a statement. */
    public interface Pinning {
        LogicalPlan pin(LogicalPlan analyzed, Settings reader, Cancellation cancellation);
    }

    private static final long ASSUMED_ROWS = 100_000;

    private final String name;
    private final Schema schema;
    private final List<LogicalPlan> inputs;
    private final Pinning pinning;
    private final Body body;

    public DerivedRows(String name, Schema schema, List<LogicalPlan> inputs, Pinning pinning, Body body) {
        this.name = name;
        this.schema = schema;
        this.inputs = inputs;
        this.pinning = pinning;
        this.body = body;
    }

    /** The analyzed plans that a table's rows are computed from, if it is of this kind. */
    public static List<LogicalPlan> inputsOf(Table table) {
        return table instanceof DerivedRows derived ? derived.inputs : List.of();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return snapshot(Settings.defaults(), new Cancellation());
    }

    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        List<LogicalPlan> pinned = new ArrayList<>();
        for (LogicalPlan input : inputs) {
            pinned.add(pinning.pin(input, reader, cancellation));
        }
        return new TableSource() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public String describe() {
                return name;
            }

            @Override
            public long rowCount() {
                return ASSUMED_ROWS;
            }

            @Override
            public BatchSource scan(ScanRequest request, QueryContext context) {
                return body.scan(pinned, request, context);
            }
        };
    }
}
