package dev.sinter.vectorized;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds deterministic expressions to the columns of batches, for one worker. Equal subexpressions are computed once.
 *
 * <pre>
 * BatchInterpreter steps = new BatchInterpreter(columns, context);
 * WordColumn total = steps.words(quantityTimesPrice);
 * steps.start(batch);
 * total.evaluate();          // total.values[row]
 * </pre>
 */
public final class BatchInterpreter {
    private static final ColumnVector[] NO_COLUMNS = {};

    final StepContext context;
    private final List<Attribute> columns;
    private final Map<Expression, WordColumn> bound = new HashMap<>();
    private ColumnVector[] vectors = NO_COLUMNS;
    private int size;
    private long batchNumber;

    public BatchInterpreter(List<Attribute> columns, StepContext context) {
        this.columns = columns;
        this.context = context;
    }

    /** About the nanoseconds for each row that fused code would save on an expression. */
    public static double forgoneNanos(Expression expression) {
        if (expression instanceof Attribute || expression instanceof Literal) {
            return 0;
        }
        boolean folded = expression instanceof Invocation call
                && SlotFold.isOnlyFolded(call.implementation().primitive());
        boolean output = !WordColumn.holds(expression.type().layout()) && OutputColumn.hasLoop(expression);
        boolean looped = folded
                || output
                || expression instanceof Alias
                || WideColumn.hasLoop(expression)
                || hasLoop(expression)
                || LoopConditions.hasLoop(expression);
        if (!looped && !(expression instanceof Invocation call && Called.suits(call))) {
            return (innerNodes(expression) + 1) * StepContext.INTERPRETED_NANOS;
        }
        double nanos = looped ? StepContext.LOOP_NANOS : StepContext.CALL_NANOS;
        for (Expression child : expression.children()) {
            nanos += forgoneNanos(child);
        }
        return nanos;
    }

    /** The nodes of an expression that are neither columns nor constants. */
    public static int innerNodes(Expression expression) {
        int nodes = expression instanceof Attribute || expression instanceof Literal ? 0 : 1;
        for (Expression child : expression.children()) {
            nodes += innerNodes(child);
        }
        return nodes;
    }

    private static boolean hasLoop(Expression value) {
        return value instanceof Invocation call
                ? Computed.hasLoop(call)
                : (value instanceof CaseWhen || value instanceof Coalesce)
                        && WordColumn.holds(value.type().layout());
    }

    /** Binds an expression of a layout that {@link WordColumn#holds words hold}. */
    public WordColumn words(Expression value) {
        if (value instanceof Literal literal) {
            return new Constant(literal, this);
        }
        WordColumn words = bound.get(value);
        if (words == null) {
            words = bind(value);
            bound.put(value, words);
        }
        return words;
    }

    private WordColumn bind(Expression value) {
        if (value instanceof Attribute column) {
            return new Loaded(positionOf(column), this);
        }
        if (value instanceof Alias) {
            return words(value.child(0));
        }
        if (!hasLoop(value)) {
            return value instanceof Invocation call && Called.suits(call)
                    ? new Called(call, this)
                    : new Interpreted(value, this);
        }
        return value instanceof Invocation call ? Computed.bind(call, this) : new Chosen(value, this);
    }

    public Condition condition(Expression test) {
        Condition own = LoopConditions.bind(test, this);
        return own != null ? own : new LoopConditions.Range(words(test), Comparison.Operator.NOT_EQUAL, 0);
    }

    /** Makes a batch the current one. It needs only the columns that the expressions read. */
    public void start(ColumnarBatch batch) {
        vectors = batch.columns;
        size = batch.size;
        batchNumber++;
    }

    public int[] everyRow() {
        return context.everyRow(size);
    }

    int positionOf(Attribute column) {
        int position = columns.indexOf(column);
        if (position < 0) {
            throw SinterException.internal(column + " is not among " + columns);
        }
        return position;
    }

    ColumnVector column(int position) {
        return vectors[position];
    }

    int size() {
        return size;
    }

    long batchNumber() {
        return batchNumber;
    }
}
