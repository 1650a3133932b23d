package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.Extremes;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import dev.sinter.vectorized.Loop;
import dev.sinter.vectorized.StepContext;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least and greatest strings of each group, for {@link GroupSteps}. Most rows lose by their first bytes. */
final class StringExtremes extends Loop {
    /** What fused code would save on a value, in plain loops. */
    private static final int LOOPS = 4;

    private final GroupTable table;
    private final StepContext context;
    private Contest[] contests = {};

    /** For each contest, the next row that may win it. */
    private int[] challengers = {};

    private ColumnarBatch batch;
    private int[] bases = {};
    private int position;
    private int end;

    /** @param sign that of a comparison in which the first value is the better */
    private record Contest(int column, int sign, int holder, int prefix) {}

    StringExtremes(GroupTable table, StepContext context) {
        this.table = table;
        this.context = context;
        batch = table.keys;
    }

    /** The comparison of a column with the best string, if an accumulator keeps just that and its prefix, of all rows. */
    static @Nullable Comparison contestOf(Accumulator accumulator, AggregationSpec aggregation) {
        List<Accumulator.Slot> slots = accumulator.slots();
        Attribute best = slots.get(0).current();
        if (slots.size() != 2
                || best.type().layout() != Layout.BYTES
                || !(aggregation.stepOf(slots.get(0)) instanceof CaseWhen choice)
                || !(choice.value(0) instanceof Attribute column)) {
            return null;
        }
        Expression guard = aggregation.guardOf(accumulator);
        if (!guard.equals(Literal.TRUE) && !guard.equals(new IsNotNull(column))) {
            return null;
        }
        Attribute prefix = slots.get(1).current();
        Expression leading = Call.of(Implementation.of(Extremes.class, "prefix"), AtomicType.LONG, column);
        for (boolean greatest : new boolean[] {true, false}) {
            Comparison contest =
                    new Comparison(greatest ? Comparison.Operator.GREATER : Comparison.Operator.LESS, column, best);
            Comparison reaches = new Comparison(
                    greatest ? Comparison.Operator.GREATER_OR_EQUAL : Comparison.Operator.LESS_OR_EQUAL,
                    leading,
                    prefix);
            Expression wins = And.of(List.of(reaches, new Or(List.of(new IsNull(best), contest))));
            if (choice.equals(CaseWhen.of(wins, column, best))
                    && aggregation.stepOf(slots.get(1)).equals(CaseWhen.of(wins, leading, prefix))) {
                return contest;
            }
        }
        return null;
    }

    /** For an accumulator that {@link #contestOf} knows, by the number of its first slot. */
    void add(Comparison contest, int slot, List<Attribute> input) {
        contests = Arrays.copyOf(contests, contests.length + 1);
        challengers = new int[contests.length];
        contests[contests.length - 1] = new Contest(
                input.indexOf((Attribute) contest.left()),
                contest.operator() == Comparison.Operator.GREATER ? 1 : -1,
                table.layout.places.get(slot).index(),
                table.layout.places.get(slot + 1).index());
    }

    /** Takes in rows whose groups have been found, and returns what {@link GroupRows#update} would. */
    int update(ColumnarBatch rows, int[] groupBases, int from, int to) {
        batch = rows;
        bases = groupBases;
        position = from;
        end = to;
        runApart();
        context.looped((long) LOOPS * contests.length * (position - from));
        return position;
    }

    @Override
    public void run() {
        // A row that has lost stays lost, so each contest may look ahead of the others.
        Arrays.fill(challengers, -1);
        while (position < end) {
            int row = end;
            for (int i = 0; i < contests.length; i++) {
                if (challengers[i] < position) {
                    challengers[i] = nextChallenger(contests[i], position, end);
                }
                row = Math.min(row, challengers[i]);
            }
            position = Math.min(row + 1, end);
            for (int i = 0; row < end && i < contests.length; i++) {
                if (challengers[i] == row) {
                    challenge(contests[i], row);
                }
            }
            if (table.isOverfull() && table.canSpillUnfinished()) {
                return;
            }
        }
    }

    /** The first row whose prefix does not lose, or {@code to}. */
    private int nextChallenger(Contest contest, int from, int to) {
        BytesVector strings = (BytesVector) batch.columns[contest.column];
        long[] groups = table.rows;
        long flip = contest.sign >> 1;
        int row = from;
        while (row < to
                && (strings.isNull(row)
                        || (prefixOf(strings, row) ^ flip) < (groups[bases[row] + contest.prefix] ^ flip))) {
            row++;
        }
        return row;
    }

    private static long prefixOf(BytesVector strings, int row) {
        return Extremes.prefix(strings.data, strings.starts[row], strings.lengths[row]);
    }

    private void challenge(Contest contest, int row) {
        BytesVector strings = (BytesVector) batch.columns[contest.column];
        Value best = table.holders[bases[row] / table.layout.stride * table.layout.holders + contest.holder];
        int start = strings.starts[row];
        int length = strings.lengths[row];
        if (best.isNull
                || Integer.signum(Ordering.compare(strings.data, start, length, best.bytes, best.offset, best.length))
                        == contest.sign) {
            table.rows[bases[row] + contest.prefix] = prefixOf(strings, row);
            table.keepBytes(best, strings.data, start, length);
        }
    }
}
