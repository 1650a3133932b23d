package dev.sinter.runtime.key;

import dev.sinter.runtime.BatchCursor;
import dev.sinter.vector.Apart;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.CodeTranslation;
import dev.sinter.vector.ColumnarBatch;
import java.util.Arrays;
import java.util.List;

/**
 * Looks all rows of a batch up in a table before a generated loop goes through them. One row's look-up is a chain of cache
 * misses, each of which waits for the last:
 *
 * <pre>
 * hash  ->  slot  ->  where the stored string starts  ->  its bytes
 * </pre>
 *
 * <p>Here each link is taken for many rows in a short loop, so the processor waits for many misses at once. A string that
 * comes with a code is looked up once for each entry of its dictionary. One thread at a time uses this.
 */
public abstract class BatchLookup {
    private static final int MOST_ENTRIES = 1 << 15;

    /** Short loops that are called often get compiled once, and long ones first in the middle of a run and then again. */
    private static final int SHORT_STEPS = 512;

    private static final int ROWS_IN_A_SHORT_STEP = 32;

    private final int[] positions;
    private final boolean remembersMisses;
    private final SoughtRows sought = new SoughtRows();
    private final List<Runnable> passes;
    private final List<Runnable> comparisons;
    private final Runnable steps = new Steps();

    /** For each entry, what was found plus one. */
    private final CodeTranslation translation = new CodeTranslation(MOST_ENTRIES);

    private int[] found = {};
    private boolean anyFound;
    private int shortSteps;
    private int misses;

    /**
     * Starts on keys that {@link KeyCoding#suitsBatches}.
     *
     * @param positions where each is in a batch
     * @param remembersMisses whether a key that the table lacks will stay lacking
     */
    protected BatchLookup(KeyCoding coding, int[] positions, StoredKeys stored, boolean remembersMisses) {
        this.positions = positions;
        this.remembersMisses = remembersMisses;
        comparisons = coding.isExact() ? List.of() : ComparingPasses.of(positions, stored, sought);
        passes = PackingPasses.of(coding, positions, sought);
        passes.add(new Find());
        passes.add(new KeepFound());
        passes.add(new Fetch());
        passes.addAll(comparisons);
    }

    /**
     * {@link #find} for each packed key.
     *
     * @param compared whether the keys are compared afterwards, so that the first id of another packed key does no harm
     */
    protected abstract void findEach(long[] packedKeys, int count, int[] ids, boolean compared);

    /** The first id that has a packed key, or -1. */
    protected abstract int find(long packedKey);

    /** The next id with the same packed key, or -1. */
    protected abstract int after(int id);

    /** Learns which stored rows have been found, so that it can bring their other columns into the cache. */
    protected void fetch(int[] ids, int count) {}

    /** Learns for how many of a batch's rows no packed key was found. */
    protected void missed(int rows, int ofRows) {}

    /** Whether to look the next batch up. If not, nothing is found for it. */
    protected boolean pays() {
        return true;
    }

    /** {@link #lookUp} for a loop that may take a batch in several parts. */
    public final int[] of(BatchCursor cursor) {
        return cursor.from == 0 ? lookUp(cursor.batch) : found;
    }

    /** The next stored row, after one that was found, with the keys of a row of the last batch; or -1. */
    public final int next(int row, int id) {
        int next = after(id);
        return next < 0 || comparisons.isEmpty() ? next : firstEqual(row, next);
    }

    /** Takes back all that has been found, even while a loop is reading it, since the ids no longer hold. */
    public final void forget() {
        translation.forget();
        clear();
    }

    private void clear() {
        if (anyFound) {
            Arrays.fill(found, -1);
            anyFound = false;
        }
    }

    /** For each row of a batch, the id of the first stored row with equal keys, or -1. */
    public final int[] lookUp(ColumnarBatch batch) {
        if (found.length < batch.size) {
            found = new int[batch.size];
            anyFound = true;
        }
        clear();
        sought.batch = batch;
        if (pays()) {
            anyFound = true;
            misses = 0;
            Apart.run(steps);
            missed(misses, batch.size);
        }
        return found;
    }

    private final class Steps implements Runnable {
        @Override
        public void run() {
            ColumnarBatch batch = sought.batch;
            BytesVector strings =
                    positions.length == 1 && batch.columns[positions[0]] instanceof BytesVector only ? only : null;
            int[] known = strings == null ? null : translation.of(strings);
            for (int from = 0, to; from < batch.size; from = to) {
                to = Math.min(batch.size, from + (shortSteps < SHORT_STEPS ? ROWS_IN_A_SHORT_STEP : SoughtRows.MOST));
                shortSteps = Math.min(SHORT_STEPS, shortSteps + 1);
                if (strings == null || known == null) {
                    lookUpListed(list(from, to));
                } else if (lookUpListed(translate(strings, known, from, to))) {
                    remember(strings, known, from, to);
                }
            }
        }
    }

    private int list(int from, int to) {
        int[] rows = sought.rows;
        for (int row = from; row < to; row++) {
            rows[row - from] = row;
        }
        return to - from;
    }

    /** Lists the rows whose entries are not known yet. */
    private int translate(BytesVector strings, int[] known, int from, int to) {
        int[] codes = strings.codes();
        int count = 0;
        for (int row = from; row < to; row++) {
            int answer = strings.isNull(row) ? CodeTranslation.UNKNOWN : known[codes[row]];
            if (answer == CodeTranslation.UNKNOWN) {
                sought.rows[count++] = row;
            } else {
                found[row] = answer - 1;
            }
        }
        return count;
    }

    private void remember(BytesVector strings, int[] known, int from, int to) {
        int[] codes = strings.codes();
        for (int row = from; row < to; row++) {
            if (!strings.isNull(row) && (remembersMisses || found[row] >= 0)) {
                known[codes[row]] = found[row] + 1;
            }
        }
    }

    /** Says whether there were any. */
    private boolean lookUpListed(int count) {
        sought.count = count;
        run(passes);
        if (sought.anyDiffers) {
            correct();
        }
        return count > 0;
    }

    private void run(List<Runnable> some) {
        for (int i = 0; i < some.size() && sought.count > 0; i++) {
            Apart.run(some.get(i));
        }
    }

    private final class Find implements Runnable {
        @Override
        public void run() {
            findEach(sought.packedKeys, sought.count, sought.ids, !comparisons.isEmpty());
        }
    }

    private final class KeepFound implements Runnable {
        @Override
        public void run() {
            int[] rows = sought.rows;
            int[] ids = sought.ids;
            long[] packedKeys = sought.packedKeys;
            int kept = 0;
            for (int i = 0, count = sought.count; i < count; i++) {
                int row = rows[i];
                int id = ids[i];
                found[row] = id;
                rows[kept] = row;
                ids[kept] = id;
                packedKeys[kept] = packedKeys[i];
                kept += ~id >>> 31;
            }
            misses += sought.count - kept;
            sought.count = kept;
        }
    }

    private final class Fetch implements Runnable {
        @Override
        public void run() {
            fetch(sought.ids, sought.count);
        }
    }

    /** Looks again for the rows that found other keys. Each takes the arrays' first place, which is done with. */
    private void correct() {
        for (int i = 0, count = sought.count; i < count; i++) {
            if (sought.differs[i]) {
                int row = sought.rows[i];
                sought.differs[i] = false;
                found[row] = firstEqual(row, find(sought.packedKeys[i]));
            }
        }
        sought.anyDiffers = false;
    }

    private int firstEqual(int row, int first) {
        for (int id = first; id >= 0; id = after(id)) {
            sought.rows[0] = row;
            sought.ids[0] = id;
            sought.count = 1;
            run(comparisons);
            boolean same = !sought.differs[0];
            sought.differs[0] = false;
            sought.anyDiffers = false;
            if (same) {
                return id;
            }
        }
        return -1;
    }
}
