package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Or;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least or greatest string or wide decimal of all rows. Only the best of each batch is compared with what is kept. */
final class BatchExtreme {
    private final GroupTable table;
    private final GroupLayout.Place place;
    private final int position;

    /** The sign of a comparison in which the first value is the better. */
    private final int sign;

    private final Value candidate = new Value();
    private final Value kept = new Value();

    /** For a slot whose step {@link #contestOf} knows. */
    BatchExtreme(GroupTable table, GroupLayout.Place place, Comparison contest, List<Attribute> input) {
        this.table = table;
        this.place = place;
        position = input.indexOf((Attribute) contest.left());
        sign = contest.operator() == Comparison.Operator.GREATER ? 1 : -1;
    }

    /**
     * The comparison in {@code CASE WHEN best IS NULL OR column > best THEN column ELSE best END}, if an accumulator of an
     * aggregation without keys has only such a step.
     */
    static @Nullable Comparison contestOf(Accumulator accumulator, AggregationSpec aggregation) {
        Accumulator.Slot slot = accumulator.slots().get(0);
        Attribute best = slot.current();
        Layout layout = best.type().layout();
        boolean alone = aggregation.stored().isEmpty() && accumulator.slots().size() == 1;
        if (!alone || (layout != Layout.BYTES && layout != Layout.WIDE)) {
            return null;
        }
        if (aggregation.stepOf(slot) instanceof CaseWhen choice && choice.value(0) instanceof Attribute column) {
            for (Comparison.Operator beats : List.of(Comparison.Operator.GREATER, Comparison.Operator.LESS)) {
                Comparison contest = new Comparison(beats, column, best);
                if (choice.equals(CaseWhen.of(new Or(List.of(new IsNull(best), contest)), column, best))) {
                    return contest;
                }
            }
        }
        return null;
    }

    /** Takes the first {@code count} of some rows in. */
    void update(ColumnarBatch batch, int[] rows, int count) {
        ColumnVector column = batch.columns[position];
        int best = bestOf(column, rows, count);
        if (best >= 0) {
            Value known = table.load(place, 0, kept);
            column.read(best, candidate);
            if (known.isNull || Integer.signum(Ordering.compare(place.layout(), candidate, known)) == sign) {
                table.store(place, 0, candidate);
            }
        }
    }

    private int bestOf(ColumnVector column, int[] rows, int count) {
        int best = -1;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (!column.isNull(row) && (best < 0 || Integer.signum(column.compare(row, column, best)) == sign)) {
                best = row;
            }
        }
        return best;
    }
}
