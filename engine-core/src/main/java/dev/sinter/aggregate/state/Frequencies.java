package dev.sinter.aggregate.state;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.util.List;

/** A state that counts how often each value occurs. */
abstract class Frequencies implements ImperativeAggregate.State {
    final ValueSet set;
    final LongVector counts = new LongVector(AtomicType.LONG, 2);

    Frequencies(DataType type) {
        set = new ValueSet(type);
    }

    static List<DataType> partialTypes(DataType type) {
        return Lists.typesOf(List.of(type, AtomicType.LONG));
    }

    static long sum(long count, long more) {
        if (count + more < 0) {
            throw new SinterException("22003", "Overflow: the sum of the frequencies does not fit bigint");
        }
        return count + more;
    }

    /** Adds to the count of the value that has this number in the set. */
    void count(int number, long times) {
        if (number == counts.size) {
            counts.ensureCapacity(number + 1L);
            counts.values[counts.size++] = 0;
        }
        counts.values[number] = sum(counts.values[number], times);
    }

    @Override
    public void merge(Value[] partial) {
        long[] times = ((LongVector) Lists.elements(partial[1])).values;
        for (int i = 0; i < Lists.length(partial[0]); i++) {
            count(set.add(Lists.elements(partial[0]), Lists.start(partial[0]) + i), times[Lists.start(partial[1]) + i]);
        }
    }

    @Override
    public void writePartial(ColumnVector[] columns) {
        Lists.write(set.values, columns[0]);
        Lists.write(counts, columns[1]);
    }

    @Override
    public long retainedBytes() {
        return Lists.OVERHEAD + set.retainedBytes() + Lists.counted(counts.retainedBytes(), counts.size);
    }
}
