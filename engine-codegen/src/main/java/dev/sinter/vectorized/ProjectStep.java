package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes columns from each batch. Those that need room for more than a word are interpreted first, a row at a time, and if they
 * grow large the batch is handed on in parts.
 */
public final class ProjectStep extends Step implements GrowthPolicy {
    private final StepContext context;
    private final BatchInterpreter interpreter;
    private final ColumnarBatch output;

    /** For each output column, the input column that it is, or -1. */
    private final int[] sources;

    private final @Nullable OutputColumn[] looped;
    private final InterpretedRows others;
    private final ColumnarBatch otherValues;
    private final Gather gather;
    private final ColumnarBatch part;
    private int[] partRows = {};
    private @Nullable ColumnarBatch batch;
    private int position;
    private long grownBytes;

    /** Of the expressions, those that are null are not computed, and their columns stay empty. */
    public ProjectStep(
            BatchIterator input,
            List<Attribute> columns,
            @Nullable Expression[] expressions,
            List<DataType> types,
            StepContext context) {
        super(input);
        this.context = context;
        interpreter = new BatchInterpreter(columns, context);
        output = new ColumnarBatch(new ColumnVector[expressions.length], 0);
        sources = new int[expressions.length];
        looped = new OutputColumn[expressions.length];
        List<Expression> interpreted = new ArrayList<>();
        List<ColumnVector> vectors = new ArrayList<>();
        Set<Attribute> read = new HashSet<>();
        Set<Attribute> passed = new HashSet<>();
        for (int i = 0; i < expressions.length; i++) {
            Expression expression = expressions[i];
            output.columns[i] = context.newVector(types.get(i));
            // A second use of a column with long values is a copy, so that it counts towards the size of the batch.
            sources[i] = expression instanceof Attribute column
                            && (WordColumn.holds(column.type().layout()) || passed.add(column))
                    ? interpreter.positionOf(column)
                    : -1;
            if (expression == null) {
                continue;
            }
            expression.addReferences(read);
            if (sources[i] < 0 && OutputColumn.hasLoop(expression)) {
                looped[i] = new OutputColumn(expression, interpreter);
            } else if (sources[i] < 0) {
                output.columns[i].growBy(this);
                interpreted.add(expression);
                vectors.add(output.columns[i]);
            }
        }
        others = new InterpretedRows(interpreted, interpreter);
        otherValues = new ColumnarBatch(vectors.toArray(new ColumnVector[0]), 0);
        gather = new Gather(interpreted.isEmpty() ? List.of() : columns, read, context);
        part = gather.newBatch(0);
    }

    @Override
    public void open(int morsel) {
        super.open(morsel);
        batch = null;
    }

    @Override
    public @Nullable ColumnarBatch next() {
        if (batch == null || position == batch.size) {
            batch = pull();
            position = 0;
        }
        if (batch == null) {
            return null;
        }
        interpreter.start(batch);
        ColumnarBatch rows = others.evaluators.length == 0 ? batch : interpretSome(batch);
        position += rows.size;
        for (int i = 0; i < sources.length; i++) {
            OutputColumn computed = looped[i];
            if (computed != null) {
                output.columns[i] = computed.evaluate(rows.size);
            } else if (sources[i] >= 0) {
                output.columns[i] = rows.columns[sources[i]];
            }
        }
        output.size = rows.size;
        return output;
    }

    /** Returns the input rows that it has got through, and makes them the interpreter's batch. */
    private ColumnarBatch interpretSome(ColumnarBatch whole) {
        otherValues.clear();
        int end = position;
        while (end < whole.size && !isOverweight()) {
            interpret(end++);
        }
        int count = end - position;
        context.interpreted((long) count * others.nodes);
        if (count == whole.size) {
            return whole;
        }
        partRows = context.room(partRows, count);
        System.arraycopy(interpreter.everyRow(), position, partRows, 0, count);
        gather.some(whole, partRows, count, part);
        interpreter.start(part);
        return part;
    }

    private void interpret(int row) {
        Value[] values = others.read(row);
        for (int i = 0; i < others.evaluators.length; i++) {
            otherValues.columns[i].append(others.evaluators[i].evaluate(values));
        }
    }

    private boolean isOverweight() {
        return grownBytes > ValueLimits.BATCH_BYTES && otherValues.contentBytes() > ValueLimits.BATCH_BYTES;
    }

    @Override
    public int grown(int length, long needed, int width) {
        if (grownBytes + (needed - length) * width > ValueLimits.BATCH_BYTES) {
            ValueLimits.checkRow(otherValues.contentBytes() - ValueLimits.BATCH_BYTES + (needed - length) * width);
        }
        int next = context.grown(length, needed, width);
        grownBytes += (long) (next - length) * width;
        return next;
    }
}
