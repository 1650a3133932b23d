package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.table.FoldingScan;
import dev.sinter.table.ScanFolds;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a scan compute an aggregate without keys on its stored values, and takes its results in. The morsels that the scan
 * declines come as ordinary batches.
 */
public final class ScanFolding implements Consumer<ColumnarBatch> {
    private static final int MIN_ROWS = 10_000;
    private static final int MAX_TERMS = 64;
    private static final int NONE = -1;

    private final GroupTable table;
    private final ScanFolds request;
    private final Consumer<ColumnarBatch> otherwise;

    private ScanFolding(GroupTable table, ScanFolds request, Consumer<ColumnarBatch> otherwise) {
        this.table = table;
        this.request = request;
        this.otherwise = otherwise;
    }

    /** What takes the batches of a scan with these columns. */
    public static Consumer<ColumnarBatch> of(
            FoldingScan scan,
            List<Attribute> columns,
            GroupTable table,
            AggregationSpec aggregation,
            GroupSteps steps) {
        ScanFolds request = aggregation.stored().isEmpty() && steps.hasOnlyLoops() && aggregation.rows() >= MIN_ROWS
                ? new Translation(columns).of(aggregation)
                : null;
        if (request == null) {
            return steps;
        }
        scan.fold(request);
        return new ScanFolding(table, request, steps);
    }

    @Override
    public void accept(ColumnarBatch batch) {
        if (batch != request.batch) {
            otherwise.accept(batch);
            return;
        }
        for (int slot = 0; slot < request.results.length; slot++) {
            Primitive primitive = request.folds.get(slot).primitive();
            int index = table.layout.places.get(slot).index();
            long before = table.rows[index];
            long result = request.results[slot];
            table.rows[index] = primitive == Primitive.ADD
                    ? before + result
                    : primitive == Primitive.MIN ? Math.min(before, result) : Math.max(before, result);
        }
    }

    /** Turns slots into folds, and expressions into terms. */
    private static final class Translation {
        private final List<Attribute> columns;
        private final List<ScanFolds.Term> terms = new ArrayList<>();
        private final Map<Expression, Integer> known = new HashMap<>();

        Translation(List<Attribute> columns) {
            this.columns = columns;
        }

        @Nullable
        ScanFolds of(AggregationSpec aggregation) {
            for (Accumulator accumulator : aggregation.accumulators()) {
                // No term is NULL in a morsel that is folded, so there such a guard lets every row through.
                for (Expression test : And.conjunctsOf(aggregation.guardOf(accumulator))) {
                    if (!(test instanceof IsNotNull) || term(test.child(0)) == NONE) {
                        return null;
                    }
                }
            }
            List<ScanFolds.Fold> folds = new ArrayList<>();
            for (Accumulator.Slot slot : aggregation.slots()) {
                if (!(aggregation.stepOf(slot) instanceof Invocation step)) {
                    return null;
                }
                Primitive primitive = step.implementation().primitive();
                int term = switch (primitive) {
                    case INCREMENT -> term(Literal.of(1L));
                    case ADD, MIN, MAX -> term(step.child(1));
                    default -> NONE;
                };
                if (term == NONE) {
                    return null;
                }
                folds.add(new ScanFolds.Fold(primitive == Primitive.INCREMENT ? Primitive.ADD : primitive, term));
            }
            return terms.size() <= MAX_TERMS ? new ScanFolds(terms, folds) : null;
        }

        /** The position of an expression's term, or {@link #NONE}. */
        private int term(Expression value) {
            Integer position = known.get(value);
            if (position == null) {
                position = value.type().layout().isInteger() ? translate(value) : NONE;
                known.put(value, position);
            }
            return position;
        }

        private int translate(Expression value) {
            if (value instanceof Attribute column) {
                return add(new ScanFolds.Column(columns.indexOf(column)));
            }
            if (value instanceof Literal literal) {
                return literal.isNull() ? NONE : add(new ScanFolds.Constant(literal.value().low));
            }
            if (!(value instanceof Invocation call)) {
                return NONE;
            }
            return switch (call.implementation().primitive()) {
                case SAME -> term(call.child(0));
                case ADD, SUBTRACT, MULTIPLY -> operation(call);
                default -> NONE;
            };
        }

        private int operation(Invocation call) {
            Implementation method = call.implementation();
            int left = term(call.child(0));
            int right = term(
                    call.children().size() > 1
                            ? call.child(1)
                            : Literal.of((Long) method.prepared().get(0)));
            return left == NONE || right == NONE ? NONE : add(new ScanFolds.Operation(method.primitive(), left, right));
        }

        private int add(ScanFolds.Term term) {
            terms.add(term);
            return terms.size() - 1;
        }
    }
}
