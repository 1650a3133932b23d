package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.interpreter.QueryEvaluationContext;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.query.QueryContext;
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

/**
 * An INSERT INTO whose query is analyzed already, and only projects rows that it holds. It is interpreted, a column at a
 * time: most columns pass through as they are, and planning and generating code would cost more than a usual batch does.
 */
public record BatchInsert(Insert insert) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        insert.target().pin(session.catalog(), transaction);
        Table table = insert.target().insertable(session.catalog());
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
        Settings settings = session.settings();
        ColumnarBatch rows = evaluate(insert.conform(insert.query(), table.schema(), settings.dialect()), cancellation);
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

    private static ColumnarBatch evaluate(LogicalPlan plan, Cancellation cancellation) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> evaluate(plan, cancellation));
        }
        if (!(plan instanceof Project project)) {
            return ((LocalRelation) plan).rows();
        }
        ColumnarBatch input = evaluate(project.child(0), cancellation);
        ColumnVector[] columns = new ColumnVector[project.columns().size()];
        for (int i = 0; i < columns.length; i++) {
            cancellation.check();
            columns[i] = evaluate(
                    project.columns().get(i).unaliased(), project.child(0).output(), input, cancellation);
        }
        return new ColumnarBatch(columns, input.size);
    }

    private static ColumnVector evaluate(
            Expression value, List<Attribute> names, ColumnarBatch input, Cancellation cancellation) {
        if (value instanceof Attribute column) {
            return input.columns[names.indexOf(column)];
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
