package dev.sinter.aggregate.state;

import dev.sinter.aggregate.SlidingState;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** How often each value occurs in a sliding frame. Those that occur at all are kept in a binary heap. */
abstract class SlidingFrequencies implements SlidingState {
    final ValueSet set;

    /** By a value's number in the set. */
    int[] counts = new int[4];

    /** The numbers of the values that occur. None {@link #precedes} its parent. */
    int[] heap = new int[4];

    int distinct;

    /** By a value's number, its place in the heap. */
    private int[] places = new int[4];

    SlidingFrequencies(DataType type) {
        set = new ValueSet(type);
    }

    /** The order of the heap, which may depend on the counts. */
    boolean precedes(int number, int other) {
        return false;
    }

    @Override
    public void add(Value[] row) {
        int number = set.add(row[0]);
        if (number == counts.length) {
            int length = ColumnVector.grown(0, 2L * number);
            counts = Arrays.copyOf(counts, length);
            heap = Arrays.copyOf(heap, length);
            places = Arrays.copyOf(places, length);
        }
        settle(number, counts[number]++ == 0 ? distinct++ : places[number]);
    }

    @Override
    public void remove(Value[] row) {
        int number = set.add(row[0]);
        if (--counts[number] > 0) {
            settle(number, places[number]);
        } else if (heap[--distinct] != number) {
            settle(heap[distinct], places[number]);
        }
    }

    /** Puts a value into the heap, at a free place or as far above or below it as its order asks. */
    private void settle(int number, int start) {
        int place = start;
        while (place > 0 && precedes(number, heap[(place - 1) / 2])) {
            put(heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        for (int child = 2 * place + 1; child < distinct; child = 2 * place + 1) {
            int first = child + 1 < distinct && precedes(heap[child + 1], heap[child]) ? child + 1 : child;
            if (!precedes(heap[first], number)) {
                break;
            }
            put(heap[first], place);
            place = first;
        }
        put(number, place);
    }

    private void put(int number, int place) {
        heap[place] = number;
        places[number] = place;
    }

    @Override
    public long retainedBytes() {
        return Lists.OVERHEAD + set.retainedBytes() + 12L * counts.length;
    }
}
