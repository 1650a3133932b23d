package dev.sinter.function.hash;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;

/**
 * Cormode and Muthukrishnan's sketch, kept in the form that Spark's {@code CountMinSketch.readFrom} takes: a version,
 * the number of values, the depth and the width, a multiplier for each row of counters, and those rows.
 */
record CountMinSketch(String name, int depth, int width, int seed) implements ImperativeAggregate {
    private static final int TOTAL_AT = Integer.BYTES;
    private static final int MULTIPLIERS_AT = 3 * Integer.BYTES + Long.BYTES;

    static double bytes(double depth, double width) {
        return MULTIPLIERS_AT + depth * (1 + width) * Long.BYTES;
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Counters(arguments.get(0).isIntegral());
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return List.of(AtomicType.BINARY);
    }

    @Override
    public Literal emptyResult(DataType result) {
        return new Literal(new Counters(true).value(), result);
    }

    private final class Counters implements State {
        private final boolean ofIntegers;
        private final ByteBuffer sketch = ByteBuffer.allocate((int) bytes(depth, width));
        private final int countersAt = MULTIPLIERS_AT + depth * Long.BYTES;

        Counters(boolean ofIntegers) {
            this.ofIntegers = ofIntegers;
            sketch.putInt(1).putLong(0).putInt(depth).putInt(width);
            Random random = new Random(seed);
            for (int row = 0; row < depth; row++) {
                sketch.putLong(random.nextInt(Integer.MAX_VALUE));
            }
        }

        @Override
        public void update(Value[] arguments) {
            Value value = arguments[0];
            int first = ofIntegers ? 0 : murmur(value, 0);
            int step = ofIntegers ? 0 : murmur(value, first);
            for (int row = 0; row < depth; row++) {
                int hash = ofIntegers ? multiplied(value.low, row) : first + row * step;
                increase(countersAt + (row * width + Math.abs(hash % width)) * Long.BYTES, 1);
            }
            increase(TOTAL_AT, 1);
        }

        private int multiplied(long value, int row) {
            long product = sketch.getLong(MULTIPLIERS_AT + row * Long.BYTES) * value;
            return (int) (product + (product >> 32)) & Integer.MAX_VALUE;
        }

        private void increase(int at, long amount) {
            sketch.putLong(at, sketch.getLong(at) + amount);
        }

        @Override
        public void merge(Value[] partial) {
            ByteBuffer other = ByteBuffer.wrap(partial[0].bytes, partial[0].offset, partial[0].length)
                    .slice();
            increase(TOTAL_AT, other.getLong(TOTAL_AT));
            for (int at = countersAt; at < sketch.capacity(); at += Long.BYTES) {
                increase(at, other.getLong(at));
            }
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            writeResult(columns[0]);
        }

        @Override
        public void writeResult(ColumnVector column) {
            column.append(value());
        }

        @Override
        public long retainedBytes() {
            return sketch.capacity();
        }

        Value value() {
            return new Value().setBytes(sketch.array(), 0, sketch.capacity());
        }
    }

    private static int murmur(Value value, int seed) {
        return (int) Murmur3.INSTANCE.ofBytes(value.bytes, value.offset, value.length, seed);
    }
}
