package dev.sinter.physical.aggregate;

import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's groups, found by the word of their keys: through open addressing, or, where words are few, through an
 * array with a place for each. A table is one page of an aggregation. A partial one gives its groups up when it is full,
 * and a final one holds one partition at a time.
 */
public final class GroupTable extends BlockingOperator {
    private static final int INITIAL_GROUPS = 16;
    /** A full table that has not seen this many rows for each group is not worth searching. */
    private static final double USEFUL_REDUCTION = 1.25;
    /** How many tables' worth of rows go by unsearched before the next try. */
    private static final int BYPASSED_TABLES = 32;
    /** A partial table of few groups gets far more slots than it needs, since each collision is a mispredicted branch. */
    private static final int SPARSE_SLOTS_PER_GROUP = 32;

    private static final int SPARSE_SLOTS = 4096;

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

    private final GroupLayout layout;
    private final int stride;
    private final boolean dense;
    private final boolean hashed;
    private final int maxGroups;
    private final int sparseness;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch output;
    private final Value scratch = new Value();
    /** A group's number plus one, or 0 where free. */
    private int[] slots;

    private int shift;
    private int size;
    private int capacity;
    private int position;
    private long heldValueBytes;
    private long bypassedRows;

    /**
     * Starts an empty table, or for no keys one with the only group.
     *
     * @param denseSpan the number of words, if each is to have a place; otherwise 0
     * @param maxGroups how many groups make a partial table full
     */
    GroupTable(
            Aggregation aggregation,
            GroupLayout layout,
            List<DataType> types,
            Grouping.Search search,
            int denseSpan,
            int maxGroups,
            QueryContext context) {
        super(aggregation.mode() == Aggregation.Mode.PARTIAL);
        this.layout = layout;
        this.stride = layout.stride;
        this.dense = search == Grouping.Search.DENSE;
        this.hashed = search == Grouping.Search.HASHED;
        this.maxGroups = maxGroups;
        this.sparseness = aggregation.mode() == Aggregation.Mode.PARTIAL ? SPARSE_SLOTS_PER_GROUP : 0;
        this.memory = context.memory().reservation("the groups of an aggregation");
        this.keys = ColumnarBatch.of(types.subList(0, aggregation.stored().size()), 0);
        this.output = ColumnarBatch.of(types, 0);
        this.objects = new ObjectStates[aggregation.objects().size()];
        int column = keys.columns.length + layout.places.size();
        for (int i = 0; i < objects.length; i++) {
            ObjectAccumulator object = aggregation.objects().get(i);
            int end = column + aggregation.columnsOf(object).size();
            objects[i] =
                    new ObjectStates(object, aggregation, Arrays.copyOfRange(output.columns, column, end), context);
            column = end;
        }
        memory.grow(4L * denseSpan);
        this.slots = new int[denseSpan];
        grow();
        if (keys.columns.length == 0) {
            insert(0);
        }
    }

    /** The group with this word, in a table that has a place for each word, or -1. */
    public int findDense(long word) {
        return slots[(int) word] - 1;
    }

    /** The newest group if it has this word, or -1. */
    public int findNewest(long word) {
        int group = size - 1;
        return group >= 0 && rows[group * stride] == word ? group : -1;
    }

    /** The first group with this word, or -1. */
    public int find(long word) {
        return bypassedRows > 0 ? -1 : search(word, home(word));
    }

    /** Another group with the word of this one, whose keys have turned out to differ, or -1. */
    public int findAfter(int group) {
        if (!hashed) {
            return -1;
        }
        long word = rows[group * stride];
        int slot = home(word);
        while (slots[slot] != group + 1) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return search(word, slot + 1);
    }

    /** Adds a group in its initial state, and returns its number. */
    public int insert(long word) {
        if (size == capacity) {
            grow();
        }
        int group = size++;
        int base = group * stride;
        rows[base] = word;
        long[] initial = layout.initialRow;
        for (int i = 1; i < initial.length; i++) {
            rows[base + i] = initial[i];
        }
        if (layout.holders > 0) {
            initializeHolders(group);
        }
        if (dense) {
            slots[(int) word] = size;
        } else if (hashed && bypassedRows == 0) {
            link(word, group);
        }
        return group;
    }

    /** Copies a string into a group's holder. */
    public void keepBytes(Value holder, byte[] bytes, int offset, int length) {
        heldValueBytes += length > holder.length ? 2L * (length - holder.length) : 0;
        holder.copyBytes(bytes, offset, length);
    }

    /** Copies a nested value into a group's holder. */
    public void keepNested(Value holder, ColumnVector vector, int row) {
        heldValueBytes -= holder.vector.retainedBytes();
        holder.copyNested(vector, row);
        heldValueBytes += holder.vector.retainedBytes();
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

    private int home(long word) {
        return (int) (((word ^ (word >>> 32)) * 0x9E3779B97F4A7C15L) >>> shift);
    }

    private int search(long word, int from) {
        int[] table = slots;
        for (int slot = from; ; slot++) {
            int group = table[slot & (table.length - 1)] - 1;
            if (group < 0 || rows[group * stride] == word) {
                return group;
            }
        }
    }

    private void link(long word, int group) {
        int[] table = slots;
        int slot = home(word);
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = group + 1;
    }

    private void initializeHolders(int group) {
        for (GroupLayout.Place place : layout.places) {
            if (place.inHolder()) {
                int index = group * layout.holders + place.index();
                if (holders[index] == null) {
                    holders[index] = new Value();
                    heldValueBytes += 96;
                }
                store(place, group, place.slot().initial().value());
            }
        }
    }

    private void grow() {
        int grown = capacity == 0 ? INITIAL_GROUPS : 2 * capacity;
        int longs = ColumnVector.grown(0, (long) grown * Math.max(stride, 4));
        // Until they are copied, the old arrays are held beside the new ones, which are twice as long.
        memory.resize(3 * retainedBytes() - (dense ? 8L * slots.length : 0));
        capacity = grown;
        rows = Arrays.copyOf(rows, Math.min(longs, capacity * stride));
        holders = Arrays.copyOf(holders, ColumnVector.grown(0, (long) capacity * layout.holders));
        for (ColumnVector key : keys.columns) {
            key.ensureCapacity(capacity);
        }
        if (hashed) {
            slots = new int[Math.max(4 * capacity, (int) Math.min(SPARSE_SLOTS, (long) sparseness * capacity))];
            shift = Long.numberOfLeadingZeros(slots.length - 1L);
            for (int group = 0; bypassedRows == 0 && group < size; group++) {
                link(rows[group * stride], group);
            }
        }
        memory.resize(retainedBytes());
    }

    private long retainedBytes() {
        return 8L * rows.length + 4L * slots.length + 8L * holders.length + heldValueBytes + keys.retainedBytes();
    }

    @Override
    protected boolean isFull() {
        memory.resize(retainedBytes());
        return size >= (bypassedRows > 0 ? ColumnarBatch.ROWS : maxGroups);
    }

    @Override
    protected void startOutput() {
        keys.setSize(size);
        position = 0;
    }

    @Override
    protected @Nullable ColumnarBatch nextOutput() {
        int count = Math.min(size - position, ColumnarBatch.ROWS);
        if (count == 0) {
            reset();
            return null;
        }
        output.clear();
        int column = 0;
        for (ColumnVector key : keys.columns) {
            output.columns[column++].appendRange(key, position, count);
        }
        for (GroupLayout.Place place : layout.places) {
            appendSlot(place, count, output.columns[column++]);
        }
        for (ObjectStates states : objects) {
            states.write(position, count);
        }
        output.setSize(count);
        position += count;
        return output;
    }

    private void appendSlot(GroupLayout.Place place, int count, ColumnVector column) {
        column.ensureCapacity(count);
        int first = position * stride + place.index();
        if (place.flag() < 0 && column instanceof LongVector longs) {
            for (int i = 0; i < count; i++) {
                longs.values[i] = rows[first + i * stride];
            }
        } else {
            for (int i = 0; i < count; i++) {
                column.append(load(place, position + i, scratch));
            }
        }
    }

    private void reset() {
        if (bypassedRows > 0) {
            bypassedRows = Math.max(0, bypassedRows - size);
        } else if (dense) {
            for (int group = 0; group < size; group++) {
                slots[(int) rows[group * stride]] = 0;
            }
        } else {
            Arrays.fill(slots, 0);
            if (size >= maxGroups && rowsSeen < USEFUL_REDUCTION * size) {
                bypassedRows = (long) BYPASSED_TABLES * size;
            }
        }
        keys.clear();
        size = 0;
        rowsSeen = 0;
        if (keys.columns.length == 0) {
            insert(0);
        }
    }

    @Override
    public void close() {
        memory.release();
        for (ObjectStates states : objects) {
            states.close();
        }
    }
}
