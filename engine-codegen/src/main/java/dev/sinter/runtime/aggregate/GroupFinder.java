package dev.sinter.runtime.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Ordering;
import dev.sinter.vectorized.BatchInterpreter;
import dev.sinter.vectorized.Loop;
import dev.sinter.vectorized.StepContext;
import dev.sinter.vectorized.WordColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds or founds the group of each row of a batch, for {@link GroupSteps}. */
final class GroupFinder {
    /** Where each row's group starts among the table's longs. */
    int[] bases = {};

    private final GroupTable table;
    private final StepContext context;
    private final WordColumn packedKey;
    private final int stride;
    private final int keyCount;
    private final boolean exact;
    private final int[] storedPositions;
    private final @Nullable GroupLookup lookup;
    private final Loop own;
    private final Loop comparing = new Comparing();
    private final Loop storing = new Storing();
    private ColumnarBatch batch;

    /** The groups that a look-up has found, which it takes back if the table spills. */
    private int @Nullable [] known;

    /** The first row whose group has not been found. */
    private int position;

    /** The rows that have made the newest groups, whose keys are not stored yet. */
    private int[] founders = {};

    private int founderCount;

    GroupFinder(
            GroupTable table,
            Grouping grouping,
            List<Attribute> input,
            BatchInterpreter interpreter,
            StepContext context) {
        this.table = table;
        this.context = context;
        packedKey = interpreter.words(grouping.packedKey);
        stride = grouping.layout.stride;
        keyCount = grouping.aggregation.keys().size();
        exact = grouping.sameKeys instanceof Literal;
        List<Attribute> stored = grouping.aggregation.stored();
        storedPositions = new int[stored.size()];
        for (int i = 0; i < storedPositions.length; i++) {
            storedPositions[i] = input.indexOf(stored.get(i));
        }
        lookup = grouping.gainsByBatches() ? table.newLookup(Arrays.copyOf(storedPositions, keyCount)) : null;
        own = table.isDense() ? new Dense() : table.isSorted() ? new Adjacent() : new Hashed();
        batch = table.keys;
    }

    /** Takes the interpreter's current batch. */
    void start(ColumnarBatch next) {
        batch = next;
        bases = context.room(bases, next.size);
        if (storedPositions.length > 0) {
            founders = context.room(founders, next.size);
            known = lookup != null && lookup.pays() ? lookup.lookUp(next) : null;
            context.looped((exact || known != null ? 2L : 16L * keyCount) * next.size);
        }
    }

    /** Fills {@link #bases}, and returns the first row whose new group has no room, or the batch's size. */
    int findFrom(int from) {
        position = from;
        boolean plain = exact && known == null;
        if (plain) {
            packedKey.evaluate();
        }
        (plain ? own : comparing).runApart();
        if (founderCount > 0) {
            storing.runApart();
        }
        table.rowsSeen += position - from;
        return position;
    }

    private final class Dense extends Loop {
        @Override
        public void run() {
            long[] keys = packedKey.values;
            int row = position;
            for (int end = batch.size; row < end; row++) {
                int group = table.findDense(keys[row]);
                if (group < 0 && table.needsRoom()) {
                    break;
                }
                bases[row] = (group < 0 ? found(keys[row], row) : group) * stride;
            }
            position = row;
        }
    }

    private final class Hashed extends Loop {
        @Override
        public void run() {
            long[] keys = packedKey.values;
            int row = position;
            for (int end = batch.size; row < end; row++) {
                int group = table.find(keys[row]);
                if (group < 0 && table.needsRoom()) {
                    break;
                }
                bases[row] = (group < 0 ? found(keys[row], row) : group) * stride;
            }
            position = row;
        }
    }

    private final class Adjacent extends Loop {
        @Override
        public void run() {
            long[] keys = packedKey.values;
            int row = position;
            for (int end = batch.size; row < end; row++) {
                int group = table.findNewest(keys[row]);
                if (group < 0 && table.needsRoom()) {
                    break;
                }
                bases[row] = (group < 0 ? found(keys[row], row) : group) * stride;
            }
            position = row;
        }
    }

    /** For any table. The packed keys are worked out only if the look-up has missed a row. */
    private final class Comparing extends Loop {
        @Override
        public void run() {
            int[] groups = known;
            long[] keys = null;
            int row = position;
            for (int end = batch.size; row < end; row++) {
                int group = groups == null ? -1 : groups[row];
                if (group < 0) {
                    if (keys == null) {
                        packedKey.evaluate();
                        keys = packedKey.values;
                    }
                    group = findOrFound(keys[row], row);
                }
                if (group < 0) {
                    break;
                }
                bases[row] = group * stride;
            }
            position = row;
        }
    }

    /** A row's group, or -1 if it needs a new one for which there is no room. */
    private int findOrFound(long key, int row) {
        int group = table.isSorted() ? table.findNewest(key) : table.find(key);
        while (group >= 0 && !exact && !hasKeysOf(group, row)) {
            group = table.findAfter(group);
        }
        return group >= 0 || table.needsRoom() ? group : found(key, row);
    }

    private int found(long key, int row) {
        founders[founderCount++] = row;
        return table.add(key);
    }

    /** The keys of the newest groups are still those of their founders. */
    private boolean hasKeysOf(int group, int row) {
        int founder = group - (table.size() - founderCount);
        for (int i = 0; i < keyCount; i++) {
            ColumnVector column = batch.columns[storedPositions[i]];
            if (!same(
                    column,
                    row,
                    founder < 0 ? table.keys.columns[i] : column,
                    founder < 0 ? group : founders[founder])) {
                return false;
            }
        }
        return true;
    }

    private static boolean same(ColumnVector a, int i, ColumnVector b, int j) {
        if (a.isNull(i) || b.isNull(j)) {
            return a.isNull(i) == b.isNull(j);
        }
        if (a instanceof BytesVector left && b instanceof BytesVector right) {
            return Ordering.equal(
                    left.data, left.starts[i], left.lengths[i], right.data, right.starts[j], right.lengths[j]);
        }
        return a.compare(i, b, j) == 0;
    }

    private final class Storing extends Loop {
        @Override
        public void run() {
            table.keys.setSize(table.size() - founderCount);
            for (int i = 0; i < storedPositions.length; i++) {
                table.keys.columns[i].appendRows(batch.columns[storedPositions[i]], founders, 0, founderCount);
            }
            founderCount = 0;
        }
    }
}
