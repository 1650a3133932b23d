package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Maintenance;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OPTIMIZE, REORG, VACUUM or RESTORE, with the condition that confines it to some partitions. */
public record Maintain(
        TableName target, Maintenance request, @Nullable Expression partitions) implements Command {
    private static final String RETENTION_CHECK = "spark.databricks.delta.retentionDurationCheck.enabled";

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Maintenance asked = request instanceof Maintenance.Vacuum vacuum
                        && "false".equalsIgnoreCase(session.setting(RETENTION_CHECK))
                ? new Maintenance.Vacuum(vacuum.retention(), false, vacuum.dryRun())
                : request;
        try {
            return Transaction.run(cancellation, transaction -> {
                Table table = target.claim(session, cancellation, transaction).table(session.catalog(), request.verb());
                QueryContext context = session.newContext(cancellation);
                try {
                    Maintenance.Report report = table.maintain(asked, new Running(this, session, context));
                    if (report == null) {
                        throw target.unsupported(request.verb() + " of " + target + ", which is not a Delta table");
                    }
                    table.roots().forEach(session.catalog().watches()::written);
                    return new LocalRelation(attributesOf(report.schema()), report.rows());
                } finally {
                    context.memory().close();
                }
            });
        } catch (SinterException e) {
            throw e.at(target.origin());
        }
    }

    private static List<Attribute> attributesOf(Schema schema) {
        List<Attribute> attributes = new ArrayList<>();
        for (Field field : schema.fields()) {
            attributes.add(new Attribute(field.name(), field.type()));
        }
        return attributes;
    }

    private record Running(Maintain statement, Environment session, QueryContext context)
            implements Maintenance.Statement {
        @Override
        public BitSet select(Schema partitionColumns, ColumnarBatch values) {
            BitSet selected = new BitSet();
            Expression condition = statement.partitions;
            if (condition == null) {
                selected.set(0, values.size);
                return selected;
            }
            int last = values.columns.length;
            ColumnVector[] columns = Arrays.copyOf(values.columns, last + 1);
            columns[last] = ColumnVector.of(AtomicType.INT, values.size);
            Value value = new Value();
            for (int row = 0; row < values.size; row++) {
                columns[last].append(value.setLong(row));
            }
            List<Attribute> attributes = attributesOf(partitionColumns);
            attributes.add(new Attribute("", AtomicType.INT));
            LogicalPlan all = new LocalRelation(attributes, new ColumnarBatch(columns, values.size));
            session.read(
                    filtered(condition, all),
                    batch -> {
                        for (int row = 0; row < batch.size; row++) {
                            selected.set((int) batch.columns[last].read(row, value).low);
                        }
                    },
                    context.cancellation());
            return selected;
        }

        private LogicalPlan filtered(Expression condition, LogicalPlan partitions) {
            try {
                return session.analyzer(context.cancellation()).analyze(new UnresolvedFilter(condition, partitions));
            } catch (SinterException e) {
                if (!e.sqlState().equals("42703")) {
                    throw e;
                }
                throw new SinterException(
                                "42P10",
                                "The WHERE of " + statement.request.verb() + " can name only partition columns",
                                e)
                        .at(condition.origin());
            }
        }

        @Override
        public void copy(Table rows, List<List<String>> zOrder, TableWriter writer) {
            LogicalPlan ordered = ZOrder.of(TableRelation.of("files", rows), zOrder, session);
            LogicalPlan analyzed = session.analyzer(context.cancellation()).analyze(ordered);
            session.write(new TableWrite(statement.target.toString(), writer, analyzed), context.cancellation());
        }
    }
}
