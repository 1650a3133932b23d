package dev.sinter.command;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT that replaces some of a table's rows: those of REPLACE WHERE, or of some partitions. It is one change, of the ids
 * that go and the rows that come.
 *
 * @param replaced the condition of REPLACE WHERE
 * @param fixed the values that PARTITION gives
 */
record PartialOverwrite(
        ChangeTarget target,
        @Nullable Expression replaced,
        Map<String, Value> fixed,
        Environment session,
        Cancellation cancellation) {
    /** Writes analyzed rows that have the table's columns, and counts them. */
    long run(WriteRequest request, LogicalPlan rows) {
        if (!isDynamic(request)) {
            return write(request, rows);
        }
        // The rows both tell the partitions and fill them, and their query must run only once.
        MemoryTable staged = new MemoryTable(target.table().schema());
        try {
            session.load(rows, staged, cancellation);
            return write(request, TableRelation.of("fresh", staged));
        } finally {
            staged.truncate();
        }
    }

    TableWrite explained(WriteRequest request, LogicalPlan rows) {
        return plan(request, rows, new AppendedRows());
    }

    private long write(WriteRequest request, LogicalPlan rows) {
        AppendedRows appended = new AppendedRows();
        session.write(plan(request, rows, appended), cancellation);
        return appended.count.get();
    }

    private boolean isDynamic(WriteRequest request) {
        return replaced == null
                && request.mode(target.table().partitionColumns().size()) == IfExists.REPLACE_WRITTEN;
    }

    private TableWrite plan(WriteRequest request, LogicalPlan rows, AppendedRows appended) {
        Table table = target.table();
        List<Attribute> columns = new ArrayList<>();
        List<Expression> removal = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            columns.add(
                    new Attribute(Attribute.newId(), field.name(), field.type(), target.qualifier(), field.limit()));
            removal.add(new Alias(Literal.nullOf(field.type()), field.name()));
        }
        // No condition can name it.
        Attribute id = new Attribute("", AtomicType.LONG);
        columns.add(id);
        removal.addAll(List.of(new Alias(id, "row_id"), new Alias(Literal.FALSE, "append")));
        String name = target.qualifier().get(target.qualifier().size() - 1);
        LogicalPlan old = new TableRelation(name, Objects.requireNonNull(table.withRowIds()), columns);
        List<Expression> addition = new ArrayList<>(rows.output());
        addition.addAll(
                List.of(new Alias(Literal.nullOf(AtomicType.LONG), "row_id"), new Alias(Literal.TRUE, "append")));
        LogicalPlan changes = new SetOperation(
                SetOperation.Kind.UNION,
                true,
                List.of(new Select(removal, going(request, old, rows)), new Select(addition, rows)));

        RowChecks checks = RowChecks.of(table, target.definition(), session, cancellation);
        if (replaced != null
                && (table.location() != null
                        || "delta".equals(target.definition().storage().provider()))) {
            checks = checks.and(
                    RowChecks.replacing(replaced, table.schema(), target.qualifier(), session, cancellation));
        }
        return new TableWrite(
                "the changes of " + target.name(),
                new GatedWriter(checks.before(Objects.requireNonNull(table.changer(false))), appended),
                session.analyzer(cancellation).analyze(changes));
    }

    private LogicalPlan going(WriteRequest request, LogicalPlan old, LogicalPlan rows) {
        if (replaced != null) {
            return new UnresolvedFilter(replaced, old);
        }
        Schema schema = target.table().schema();
        LogicalPlan fresh = isDynamic(request) ? Renaming.withNewIds(rows) : null;
        List<Expression> same = new ArrayList<>(List.of(Literal.TRUE));
        for (String column : fresh != null ? target.table().partitionColumns() : fixed.keySet()) {
            int ordinal = schema.indexOf(column);
            Expression value = fresh != null
                    ? fresh.output().get(ordinal)
                    : new Literal(
                            Objects.requireNonNull(fixed.get(column)),
                            schema.field(ordinal).type());
            same.add(Comparison.nullSafeEqual(old.output().get(ordinal), value));
        }
        return fresh != null
                ? new UnresolvedJoin(JoinType.LEFT_SEMI, old, fresh, And.of(same))
                : new UnresolvedFilter(And.of(same), old);
    }

    /** An INSERT counts only its new rows, which are those without an id. */
    private static final class AppendedRows implements GatedWriter.Gate {
        private final AtomicLong count = new AtomicLong();

        @Override
        public void begin(QueryContext context) {}

        @Override
        public UnaryOperator<ColumnarBatch> newLane() {
            return batch -> {
                ColumnVector ids = batch.columns[batch.columns.length - 2];
                int appended = 0;
                for (int row = 0; row < batch.size; row++) {
                    appended += ids.isNull(row) ? 1 : 0;
                }
                count.addAndGet(appended);
                return batch;
            };
        }
    }
}
