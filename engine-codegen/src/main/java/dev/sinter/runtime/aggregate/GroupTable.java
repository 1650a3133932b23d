package dev.sinter.runtime.aggregate;

import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One worker's groups, found by their packed key: through open addressing, or, where packed keys are few, through an
 * array with a place for each. A table is one page of an aggregation. A partial one gives its groups up when it is full,
 * and a final one holds one partition at a time.
 *
 * <p>One batch may become any number of rows, so a table cannot wait for the next batch to make room. When the budget
 * refuses it, it forgets where its groups are: the next row then finds none, and {@link #insert} hands them all to a
 * {@link GroupSpill}. Rows that find their group pay nothing for this.
 */
public final class GroupTable extends BlockingOperator {
    private static final int INITIAL_GROUPS = 16;
    /** Keys that differ in size are counted after at most so many new groups. */
    private static final int UNCOUNTED_GROUPS = 64;
    /** A full table that has not seen this many rows for each group is not worth searching. */
    private static final double USEFUL_REDUCTION = 1.25;
    /** How many tables' worth of rows go by unsearched before the next try. */
    private static final int BYPASSED_TABLES = 32;
    /** A partial table of few groups gets far more slots than it needs, since each collision is a mispredicted branch. */
    private static final int SPARSE_SLOTS_PER_GROUP = 32;

    private static final int SPARSE_SLOTS = 4096;
    private static final int HOLDER_BYTES = 96;

    /** The groups' keys and carried columns, which the caller of {@link #insert} writes. */
    public final ColumnarBatch keys;
    /** The groups' longs, as {@link GroupLayout} says. */
    public long[] rows = {};
    /** The groups' strings and nested values. */
    public Value[] holders = {};
    /** The groups' states of each imperative aggregate. */
    public final ObjectStates[] objects;

    /** The input rows since the table was last emptied. Only a partial step has to count them. */
    public long rowsSeen;

    final GroupLayout layout;
    final GroupMemory memory;
    final GroupWriter writer;

    private final Grouping grouping;
    private final QueryContext context;
    private final int stride;
    private final boolean partial;
    private final boolean dense;
    private final boolean hashed;
    private final PartialLimit limit;
    private final List<ColumnVector> varyingKeys = new ArrayList<>();
    /** A group's number plus one, or 0 where free. */
    private int[] slots;

    /** Likewise, for the groups that have a {@link #shortcut}. Empty if there is no room. */
    private final int[] shortcuts;

    private final int leastShortcut;
    private @Nullable GroupSpill spill;
    private @Nullable GroupLookup lookup;
    private boolean sorted;
    private boolean overfull;
    private int shift;
    private int size;
    private int capacity;
    /** The size at which the next new group has to ask for room. */
    private int checkpoint = 2;

    private int position;
    private long valueBytes;
    /** Up to here, {@link #valueBytes} is covered by the reservation. */
    private long valueAllowance;

    private long bypassedRows;

    /** Starts an empty table, or for no keys one with the only group. A partial one is full at its limit. */
    GroupTable(Grouping grouping, PartialLimit limit, QueryContext context) {
        super(grouping.aggregation.mode() == AggregationSpec.Mode.PARTIAL);
        AggregationSpec aggregation = grouping.aggregation;
        this.grouping = grouping;
        this.context = context;
        this.layout = grouping.layout;
        this.stride = layout.stride;
        this.partial = aggregation.mode() == AggregationSpec.Mode.PARTIAL;
        this.limit = limit;
        this.memory = new GroupMemory(aggregation, context);
        this.sorted = grouping.search == Grouping.Search.ADJACENT;
        this.dense = grouping.search == Grouping.Search.DENSE
                || (grouping.search == Grouping.Search.DENSE_IF_ROOM && memory.tryReserveArray(4 * grouping.span));
        this.hashed = !dense && !sorted;
        this.keys = ColumnarBatch.of(Expression.typesOf(aggregation.stored()), 0);
        for (ColumnVector key : keys.columns) {
            if (key.type.layout() == Layout.BYTES || key.type.layout() == Layout.NESTED) {
                varyingKeys.add(key);
            }
        }
        this.objects = new ObjectStates[aggregation.objects().size()];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = new ObjectStates(aggregation.objects().get(i), aggregation, this, context);
        }
        this.writer = new GroupWriter(this, aggregation, context);
        this.slots = new int[dense ? (int) grouping.span : 0];
        Domain range = grouping.shortcutRange;
        int places = range == null ? 0 : (int) (range.max() - range.min() + 1);
        this.leastShortcut = range == null ? 0 : (int) range.min();
        this.shortcuts = new int[places > 0 && memory.tryReserveArray(4L * places) ? places : 0];
        grow();
        memory.settle(retainedBytes());
        if (keys.columns.length == 0) {
            insert(0);
        }
    }

    /** The group with this packed key, in a table that has a place for each packed key, or -1. */
    public int findDense(long packedKey) {
        return slots[(int) packedKey] - 1;
    }

    /** The group with this packed key, in a table that may have had no room for a place for each packed key, or -1. */
    public int findDenseOrHashed(long packedKey) {
        return dense ? findDense(packedKey) : find(packedKey);
    }

    /** The group that was noted for a key in the {@link Grouping#shortcutRange}, or -1. */
    public int shortcut(int key) {
        int place = key - leastShortcut;
        return place < shortcuts.length ? shortcuts[place] - 1 : -1;
    }

    public void noteShortcut(int key, int group) {
        int place = key - leastShortcut;
        if (place < shortcuts.length && !overfull) {
            shortcuts[place] = group + 1;
        }
    }

    /** The newest group if it has this packed key, or -1. */
    public int findNewest(long packedKey) {
        int group = size - 1;
        return group >= 0 && rows[group * stride] == packedKey ? group : -1;
    }

    /** The first group with this packed key, or -1. */
    public int find(long packedKey) {
        return bypassedRows > 0 ? -1 : search(packedKey, home(packedKey));
    }

    /** {@link #find} for each packed key. The first two loops only fetch, since a branch would wait for each miss. */
    void findEach(long[] packedKeys, int count, int[] groups) {
        for (int i = 0; i < count; i++) {
            groups[i] = slots[home(packedKeys[i])];
        }
        for (int i = 0; i < count; i++) {
            groups[i] = (int) rows[Math.max(0, groups[i] - 1) * stride];
        }
        for (int i = 0; i < count; i++) {
            groups[i] = search(packedKeys[i], home(packedKeys[i]));
        }
    }

    /** The table's only look-up of whole batches, which have the keys at these positions. */
    public GroupLookup newLookup(int[] positions) {
        lookup = new GroupLookup(this, grouping.coding, positions);
        return lookup;
    }

    public WideKeys newWideKeys() {
        return new WideKeys(this, grouping.coding, grouping.storedKeys.size());
    }

    boolean isBypassed() {
        return bypassedRows > 0;
    }

    /** Another group with the packed key of this one, whose keys have turned out to differ, or -1. */
    public int findAfter(int group) {
        if (!hashed || sorted) {
            return -1;
        }
        long packedKey = rows[group * stride];
        int slot = home(packedKey);
        while (slots[slot] != group + 1) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return search(packedKey, slot + 1);
    }

    /** Adds a group in its initial state, and returns its number. All other groups may have been spilled by then. */
    public int insert(long packedKey) {
        if (needsRoom()) {
            makeRoom();
        }
        return add(packedKey);
    }

    /** Whether the next new group has to wait for {@link #makeRoom}, which may spill all others. */
    boolean needsRoom() {
        return size == checkpoint;
    }

    /** As {@link #insert}, where there is room. */
    int add(long packedKey) {
        int group = size++;
        int base = group * stride;
        rows[base] = packedKey;
        long[] initial = layout.initialRow;
        for (int i = 1; i < initial.length; i++) {
            rows[base + i] = initial[i];
        }
        if (dense) {
            slots[(int) packedKey] = size;
        } else if (bypassedRows == 0 && !sorted) {
            link(packedKey, group);
        }
        if (layout.holders > 0) {
            initializeHolders(group);
        }
        return group;
    }

    /** Copies a string into a group's holder. */
    public void keepBytes(Value holder, byte[] bytes, int offset, int length) {
        int before = holder.buffer(0).length;
        holder.copyBytes(bytes, offset, length);
        if (length > before) {
            countValues(holder.buffer(0).length - before);
        }
    }

    /** Copies a nested value into a group's holder. */
    public void keepNested(Value holder, ColumnVector vector, int row) {
        long before = holder.vector.retainedBytes();
        holder.copyNested(vector, row);
        countValues(holder.vector.retainedBytes() - before);
    }

    Value load(GroupLayout.Place place, int group, Value out) {
        return place.inHolder()
                ? holders[group * layout.holders + place.index()]
                : GroupLayout.load(place, rows, group * stride, out);
    }

    void store(GroupLayout.Place place, int group, Value value) {
        if (!place.inHolder()) {
            GroupLayout.store(place, value, rows, group * stride);
            return;
        }
        Value holder = holders[group * layout.holders + place.index()];
        if (value.isNull) {
            holder.setNull();
        } else if (place.layout() == Layout.BYTES) {
            keepBytes(holder, value.bytes, value.offset, value.length);
        } else {
            keepNested(holder, value.vector, value.position);
        }
    }

    int size() {
        return size;
    }

    Set<GroupSpill.Path> spillPaths() {
        return spill == null ? Set.of() : spill.pathsTaken();
    }

    long packedKey(int group) {
        return rows[group * stride];
    }

    /** Whether rows with equal keys come one after another, so that a new group ends all earlier ones. */
    boolean isSorted() {
        return sorted;
    }

    /** Whether its values have outgrown the budget, so that it has to make room before the next row. */
    boolean isOverfull() {
        return overfull;
    }

    boolean isDense() {
        return dense;
    }

    /** Says how the rows come that an empty table is about to take. */
    void setSorted(boolean adjacent) {
        sorted = adjacent;
    }

    /** Whether the newest group could leave memory before its last row. */
    boolean canSpillUnfinished() {
        return !sorted && keys.columns.length > 0;
    }

    /** The bytes of the holders and the imperative states. */
    long valueBytes() {
        return valueBytes;
    }

    /** Counts what a holder or an imperative state has gained or lost. */
    void countValues(long bytes) {
        valueBytes += bytes;
        if (valueBytes > valueAllowance) {
            recount();
        }
    }

    /** Stops counting a state that is being written. */
    void uncountValues(long bytes) {
        valueBytes -= bytes;
    }

    /** Gives back the reservation for states that have been written. */
    void settle() {
        valueAllowance = valueBytes;
        memory.settle(retainedBytes());
    }

    /** Forgets all groups and gives their memory up. */
    void release() {
        clear();
        for (ColumnVector key : keys.columns) {
            key.release();
        }
        for (ObjectStates states : objects) {
            states.release();
        }
        rows = new long[0];
        holders = new Value[0];
        valueBytes = 0;
        capacity = 0;
        grow();
        checkpoint = Math.min(checkpoint, capacity);
        settle();
        memory.afterRelease();
    }

    private int home(long packedKey) {
        return (int) (((packedKey ^ (packedKey >>> 32)) * 0x9E3779B97F4A7C15L) >>> shift);
    }

    private int search(long packedKey, int from) {
        int[] table = slots;
        for (int slot = from; ; slot++) {
            int group = table[slot & (table.length - 1)] - 1;
            if (group < 0 || rows[group * stride] == packedKey) {
                return group;
            }
        }
    }

    private void link(long packedKey, int group) {
        int[] table = slots;
        int slot = home(packedKey);
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = group + 1;
    }

    private void unlinkAll() {
        Arrays.fill(shortcuts, 0);
        if (lookup != null) {
            lookup.forget();
        }
        if (dense) {
            for (int group = 0; group < size; group++) {
                slots[(int) rows[group * stride]] = 0;
            }
        } else if (bypassedRows == 0) {
            Arrays.fill(slots, 0);
        }
    }

    private void initializeHolders(int group) {
        for (GroupLayout.Place place : layout.places) {
            if (place.inHolder()) {
                int index = group * layout.holders + place.index();
                if (holders[index] == null) {
                    holders[index] = new Value();
                    valueBytes += HOLDER_BYTES;
                }
                store(place, group, place.slot().initial().value());
            }
        }
    }

    void makeRoom() {
        if (overfull || !reserve(size == capacity)) {
            if (spill == null) {
                spill = new GroupSpill(this, grouping, context);
            }
            spill.takeGroups();
        } else if (size == capacity) {
            grow();
            settle();
        }
        boolean varies = !varyingKeys.isEmpty() || layout.holders > 0;
        checkpoint = varies ? Math.min(capacity, size + Math.min(size + 1, UNCOUNTED_GROUPS)) : capacity;
    }

    private void recount() {
        if (!overfull && !reserve(false)) {
            overfull = true;
            checkpoint = size;
            unlinkAll();
        }
        if (overfull && sorted) {
            // The newest group stays until its last row, however it grows.
            valueAllowance = valueBytes + memory.step();
            memory.settle(retainedBytes() + memory.step());
        }
    }

    /** Asks for what is held and what may be taken before the next time, and says whether the groups can stay. */
    private boolean reserve(boolean doubling) {
        long step = valueBytes > 0 ? memory.step() : 0;
        long varying = 0;
        for (int i = 0; i < varyingKeys.size(); i++) {
            varying += varyingKeys.get(i).retainedBytes();
        }
        // Until they are copied, old arrays are held beside the new ones, which are twice as long.
        long ahead = doubling ? 2 * (arrayBytes() + keys.retainedBytes() - varying) + varying : varying;
        boolean divisible = size > 1 || (size == 1 && canSpillUnfinished() && defersRows());
        valueAllowance = valueBytes + step;
        return memory.reserve(retainedBytes() + ahead + step, divisible);
    }

    private boolean defersRows() {
        for (ObjectStates states : objects) {
            if (states.defersRows()) {
                return true;
            }
        }
        return false;
    }

    private void grow() {
        int grown = capacity == 0 ? INITIAL_GROUPS : 2 * capacity;
        int longs = ColumnVector.grown(0, (long) grown * Math.max(stride, 4));
        capacity = grown;
        rows = Arrays.copyOf(rows, Math.min(longs, capacity * stride));
        holders = Arrays.copyOf(holders, ColumnVector.grown(0, (long) capacity * layout.holders));
        for (ColumnVector key : keys.columns) {
            key.ensureCapacity(capacity);
        }
        if (hashed) {
            long sparse = partial ? Math.min(SPARSE_SLOTS, (long) SPARSE_SLOTS_PER_GROUP * capacity) : 0;
            slots = new int[Math.max(4 * capacity, (int) sparse)];
            shift = Long.numberOfLeadingZeros(slots.length - 1L);
            for (int group = 0; bypassedRows == 0 && !sorted && group < size; group++) {
                link(rows[group * stride], group);
            }
        }
    }

    private long arrayBytes() {
        return 8L * rows.length + 8L * holders.length + (dense ? 0 : 4L * slots.length);
    }

    private long retainedBytes() {
        return arrayBytes() + valueBytes + keys.retainedBytes();
    }

    @Override
    protected boolean isFull() {
        if (!varyingKeys.isEmpty()) {
            recount();
        }
        if (!partial) {
            return false;
        }
        if ((bypassedRows > 0 ? size >= ColumnarBatch.ROWS : limit.isReached(size, rowsSeen))
                || overfull
                || memory.wasRefused()) {
            return true;
        }
        // Giving the groups up now is cheaper than writing them to disk in the middle of the next batch.
        boolean aboutToDouble = capacity > ColumnarBatch.ROWS && size + ColumnarBatch.ROWS > capacity;
        return (spill != null && spill.holdsOutput()) || (aboutToDouble && !reserve(true));
    }

    @Override
    protected void startOutput() {
        position = 0;
        if (spill != null) {
            spill.endInput();
        }
    }

    @Override
    protected @Nullable ColumnarBatch nextOutput() {
        do {
            ColumnarBatch batch = spill == null ? null : spill.nextOutput();
            if (batch != null) {
                return batch;
            }
            if (position < size) {
                batch = writer.write(null, position, size);
                position += batch.size;
                return batch;
            }
            reset();
        } while (spill != null && spill.mergeNext());
        return null;
    }

    private void reset() {
        boolean useless = grouping.search == Grouping.Search.HASHED
                && size >= limit.groups()
                && rowsSeen < USEFUL_REDUCTION * size;
        int given = size;
        if (overfull || memory.wasRefused()) {
            release();
        } else {
            clear();
        }
        if (bypassedRows > 0) {
            bypassedRows = Math.max(0, bypassedRows - given);
        } else if (useless) {
            bypassedRows = (long) BYPASSED_TABLES * given;
        }
        if (keys.columns.length == 0) {
            insert(0);
        }
    }

    private void clear() {
        unlinkAll();
        keys.setSize(size);
        keys.clear();
        size = 0;
        position = 0;
        rowsSeen = 0;
        limit.restart();
        overfull = false;
        if (!varyingKeys.isEmpty()) {
            checkpoint = 1;
        }
    }

    @Override
    public void close() {
        memory.close();
        writer.close();
        if (spill != null) {
            spill.close();
        }
    }
}
