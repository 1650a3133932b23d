package dev.sinter.function.bitmap;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;

/** {@code bitmap_construct_agg}, {@code bitmap_or_agg} and {@code bitmap_and_agg}, by their names. */
record BitmapAggregate(String name) implements ImperativeAggregate {
    static final int BITS = 1 << 15;
    private static final int BYTES = BITS / Byte.SIZE;

    @Override
    public State create(List<DataType> arguments) {
        return new Bitmap();
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return List.of(AtomicType.BINARY);
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public Literal emptyResult(DataType result) {
        return new Literal(new Bitmap().value(), result);
    }

    private final class Bitmap implements State {
        private final boolean takesPositions = name.equals("bitmap_construct_agg");
        private final boolean intersects = name.equals("bitmap_and_agg");
        private final byte[] bits = new byte[BYTES];

        Bitmap() {
            if (intersects) {
                Arrays.fill(bits, (byte) -1);
            }
        }

        @Override
        public void update(Value[] row) {
            if (!takesPositions) {
                merge(row);
                return;
            }
            long position = row[0].low;
            if (position < 0 || position >= BITS) {
                throw new SinterException(
                                "22003", "A bitmap has the positions 0 to " + (BITS - 1) + ", not " + position)
                        .named("INVALID_BITMAP_POSITION");
            }
            bits[(int) position / Byte.SIZE] |= (byte) (1 << (position % Byte.SIZE));
        }

        /** A shorter bitmap ends in zeros, and a longer one is cut. */
        @Override
        public void merge(Value[] partial) {
            Value other = partial[0];
            int length = Math.min(other.length, BYTES);
            for (int i = 0; i < length; i++) {
                byte more = other.bytes[other.offset + i];
                bits[i] = (byte) (intersects ? bits[i] & more : bits[i] | more);
            }
            if (intersects) {
                Arrays.fill(bits, length, BYTES, (byte) 0);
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
            return BYTES;
        }

        Value value() {
            return new Value().setBytes(bits, 0, BYTES);
        }
    }
}
