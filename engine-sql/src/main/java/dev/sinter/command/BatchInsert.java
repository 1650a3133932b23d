package dev.sinter.command;

import dev.sinter.analysis.PlanTemplate;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.query.QueryContext;
import dev.sinter.rule.NodeKinds;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT INTO whose query is analyzed already, and only projects rows that it holds. It is interpreted, a column at a
 * time: most columns pass through as they are, and planning and generating code would cost more than a usual batch does.
 */
public record BatchInsert(Insert insert) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        Table table = insert.target().claim(session, cancellation, transaction).insertable(session.catalog());
        Resource resource = table.resource();
        TableWriter writer = resource == null ? null : table.writer(WriteRequest.of(IfExists.APPEND));
        boolean takesDefaults = !insert.columns().isEmpty()
                && !insert.target()
                        .definitionIn(session.catalog())
                        .notes()
                        .defaults()
                        .isEmpty();
        if (resource == null || writer == null || takesDefaults) {
            return insert.write(session, cancellation);
        }
        transaction.willChange(resource);
        RowChecks checks = RowChecks.of(table, insert.target().definitionIn(session.catalog()), session, cancellation);
        LogicalPlan rows = insert.conform(
                insert.query(), table.schema(), session.settings().dialect());
        return append(rows, checks.before(writer), session.settings(), cancellation);
    }

    /** See {@link WriteTemplate#of}. There is one for an INSERT INTO of one row of VALUES. */
    static @Nullable WriteTemplate template(
            Insert insert,
            CatalogEntry entry,
            Function<LogicalPlan, @Nullable PlanTemplate> templates,
            Environment session) {
        if (insert.overwrite()
                || !insert.partition().isEmpty()
                || !insert.clauses().equals(Insert.Clauses.NONE)
                || !(insert.query() instanceof InlineTable values
                        && values.rows().size() == 1)
                || values.has(NodeKinds.SUBQUERY)) {
            return null;
        }
        Table table = Objects.requireNonNull(entry.table());
        LogicalPlan rows = new TableInsert(insert, table, session, new Cancellation()).checkedRows();
        PlanTemplate template = onlyProjects(rows) ? templates.apply(rows) : null;
        RowChecks checks = RowChecks.of(table, entry.definition(), session, new Cancellation());
        WriteRequest request = WriteRequest.of(IfExists.APPEND);
        return template == null
                ? null
                : new WriteTemplate(
                        insert.target(),
                        table,
                        entry.definition(),
                        template,
                        (filled, runner, cancellation) -> append(
                                filled,
                                checks.before(Objects.requireNonNull(table.writer(request))),
                                runner.settings(),
                                cancellation));
    }

    private static boolean onlyProjects(LogicalPlan rows) {
        return rows instanceof Project
                ? !rows.has(NodeKinds.SUBQUERY | NodeKinds.INPUT_FILE) && onlyProjects(rows.child(0))
                : rows instanceof LocalRelation;
    }

    private static long append(LogicalPlan plan, TableWriter writer, Settings settings, Cancellation cancellation) {
        ColumnarBatch rows = evaluate(plan, plan.has(NodeKinds.CURRENT_TIME) ? Times.now() : 0, cancellation);
        try (MemoryBudget memory = MemoryBudget.of(settings, cancellation)) {
            writer.begin(new QueryContext(settings, memory, cancellation, Workers.SERIAL));
            return store(rows, writer, cancellation);
        } finally {
            writer.abort();
        }
    }

    private static long store(ColumnarBatch rows, TableWriter writer, Cancellation cancellation) {
        BatchSink sink = writer.newSink();
        ColumnarBatch slice = rows.emptyLike(Math.min(rows.size, ColumnarBatch.ROWS));
        for (int from = 0; from < rows.size; from += ColumnarBatch.ROWS) {
            cancellation.check();
            slice.clear();
            slice.appendRange(rows, from, Math.min(ColumnarBatch.ROWS, rows.size - from));
            sink.accept(0, slice);
        }
        return writer.commit();
    }

    private static ColumnarBatch evaluate(LogicalPlan plan, long now, Cancellation cancellation) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> evaluate(plan, now, cancellation));
        }
        if (!(plan instanceof Project project)) {
            return ((LocalRelation) plan).rows();
        }
        ColumnarBatch input = evaluate(project.child(0), now, cancellation);
        ColumnVector[] columns = new ColumnVector[project.columns().size()];
        for (int i = 0; i < columns.length; i++) {
            cancellation.check();
            columns[i] = evaluate(
                    CurrentTime.readIn(project.columns().get(i).unaliased(), now),
                    project.child(0).output(),
                    input,
                    cancellation);
        }
        return new ColumnarBatch(columns, input.size);
    }

    private static ColumnVector evaluate(
            Expression value, List<Attribute> names, ColumnarBatch input, Cancellation cancellation) {
        if (value instanceof Attribute column) {
            return input.columns[names.indexOf(column)];
        }
        if (value instanceof Literal literal && input.size == 1) {
            ColumnVector single = ColumnVector.of(value.type(), 1);
            single.append(literal.value());
            return single;
        }
        List<Attribute> read = value.collect(Attribute.class);
        ColumnVector[] sources = new ColumnVector[read.size()];
        Arrays.setAll(sources, i -> input.columns[names.indexOf(read.get(i))]);
        Evaluator evaluator = new Interpreter(read, new QueryEvaluationContext(cancellation)).bind(value);
        Value[] cells = Value.row(sources.length);
        ColumnVector result = ColumnVector.of(value.type(), input.size);
        for (int row = 0; row < input.size; row++) {
            for (int i = 0; i < cells.length; i++) {
                sources[i].read(row, cells[i]);
            }
            result.append(evaluator.evaluate(cells));
        }
        return result;
    }
}
