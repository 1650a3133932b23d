package dev.sinter.function.hash;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A Bloom filter of a column, kept in the form that Spark's {@code BloomFilter.readFrom} takes: a version, the number
 * of bits that a value sets, a seed, the number of words, and those words.
 */
public record BloomSketch(int bitsPerValue, int words) implements ImperativeAggregate {
    /** Of a value, the expected number of values and the number of bits. As in Spark, SQL cannot call it. */
    public static final CustomFunction FUNCTION = new Definition();

    private static final int VERSION = 2;
    private static final int SEED = 0;
    private static final int WORDS_AT = 4 * Integer.BYTES;

    // Spark lowers larger requests to these, and only filters of one shape can be merged.
    private static final long MOST_VALUES = 4_000_000;
    private static final long MOST_BITS = 1 << 26;

    @Override
    public String name() {
        return FUNCTION.name();
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Bits(arguments.get(0).isIntegral());
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return List.of(AtomicType.BINARY);
    }

    @Override
    public Literal emptyResult(DataType result) {
        return new Literal(new Bits(true).value(), result);
    }

    private record Definition() implements CustomFunction {
        @Override
        public Kind kind() {
            return Kind.AGGREGATE;
        }

        @Override
        public String name() {
            return "bloom_filter_agg";
        }

        @Override
        public String signature() {
            return "(bigint|string, bigint, bigint) -> binary";
        }

        @Override
        public Expression resolve(Arguments call) {
            if (call.size() != 3 || !(call.type(0).isIntegral() || call.type(0) == AtomicType.STRING)) {
                throw call.mismatch("it takes integers or strings, their expected number, and a number of bits");
            }
            long values = Math.min(positive(call, 1), MOST_VALUES);
            long bits = Math.min(positive(call, 2), MOST_BITS);
            int bitsPerValue = (int) Math.max(1, Math.round((double) bits / values * Math.log(2)));
            return new AggregateCall(
                    new BloomSketch(bitsPerValue, (int) ((bits + Long.SIZE - 1) / Long.SIZE)),
                    List.of(call.get(0)),
                    AtomicType.BINARY);
        }

        private static long positive(Arguments call, int index) {
            Literal number = call.constant(index);
            if (number.isNull() || !number.type().isIntegral() || number.value().low <= 0) {
                throw call.mismatch("the numbers of values and of bits must be positive integers");
            }
            return number.value().low;
        }
    }

    private final class Bits implements State {
        private final boolean ofIntegers;
        private final ByteBuffer filter = ByteBuffer.allocate(WORDS_AT + words * Long.BYTES);

        Bits(boolean ofIntegers) {
            this.ofIntegers = ofIntegers;
            filter.putInt(VERSION).putInt(bitsPerValue).putInt(SEED).putInt(words);
        }

        @Override
        public void update(Value[] arguments) {
            int first = murmur(arguments[0], SEED);
            long step = murmur(arguments[0], first);
            for (int i = 1; i <= bitsPerValue; i++) {
                long hash = (long) first * Integer.MAX_VALUE + i * step;
                int bit = (int) ((hash ^ (hash >> 63)) % ((long) words * Long.SIZE));
                set(WORDS_AT + bit / Long.SIZE * Long.BYTES, 1L << (bit % Long.SIZE));
            }
        }

        private int murmur(Value value, int seed) {
            return (int)
                    (ofIntegers
                            ? Murmur3.INSTANCE.ofLong(value.low, seed)
                            : Murmur3.INSTANCE.ofBytes(value.bytes, value.offset, value.length, seed));
        }

        private void set(int at, long bits) {
            filter.putLong(at, filter.getLong(at) | bits);
        }

        @Override
        public void merge(Value[] partial) {
            ByteBuffer other = ByteBuffer.wrap(partial[0].bytes, partial[0].offset, partial[0].length)
                    .slice();
            for (int at = WORDS_AT; at < filter.capacity(); at += Long.BYTES) {
                set(at, other.getLong(at));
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
            return filter.capacity();
        }

        Value value() {
            return new Value().setBytes(filter.array(), 0, filter.capacity());
        }
    }
}
