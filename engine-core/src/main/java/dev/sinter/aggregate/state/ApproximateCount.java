package dev.sinter.aggregate.state;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.SlidingState;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code approx_count_distinct}. It counts the values' hashes exactly while they are few, and then turns to a
 * HyperLogLog of {@code 2^precision} registers.
 */
public record ApproximateCount(String name, int precision, Hash scalars) implements ImperativeAggregate {
    private static final int MIN_EXACT_VALUES = 256;

    /** From so many values for each register on, the plain estimate has no bias to speak of. */
    private static final int UNBIASED_LOAD = 5;

    /** The hash of a value that is not nested. */
    public interface Hash {
        long of(Value value, DataType type, Value scratch);
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Sketch(arguments.get(0));
    }

    @Override
    public SlidingState createSliding(List<DataType> arguments) {
        return new SlidingFrequencies(arguments.get(0)) {
            private final Value count = new Value();

            @Override
            public void writeResult(ColumnVector column) {
                column.append(count.setLong(distinct));
            }
        };
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return List.of(new ArrayType(AtomicType.LONG), AtomicType.BINARY);
    }

    @Override
    public boolean ignoresDuplicates() {
        return true;
    }

    @Override
    public Literal emptyResult(DataType result) {
        return Literal.of(0L);
    }

    private final class Sketch implements State {
        private final DataType type;
        private @Nullable ValueSet hashes = new ValueSet(AtomicType.LONG);
        private byte[] registers = {};
        private final Value scratch = new Value();

        Sketch(DataType type) {
            this.type = type;
        }

        @Override
        public void update(Value[] row) {
            Value value = row[0];
            // Zero hashes to zero, which would look like the rarest of values.
            add(
                    type.layout() == Layout.NESTED
                            ? Hashing.of(Hashing.of(value.vector, value.position) + Hashing.NULL)
                            : scalars.of(value, type, scratch));
        }

        private void add(long hash) {
            if (hashes == null) {
                int register = (int) (hash >>> -precision);
                int rank = Long.numberOfLeadingZeros(hash << precision | 1L << (precision - 1)) + 1;
                if (rank > registers[register]) {
                    registers[register] = (byte) rank;
                }
            } else if (hashes.add(scratch.setLong(hash)) >= Math.max(MIN_EXACT_VALUES, 1 << (precision - 4))) {
                useRegisters();
            }
        }

        private void useRegisters() {
            if (hashes != null) {
                LongVector seen = (LongVector) hashes.values;
                hashes = null;
                registers = new byte[ValueLimits.COLLECTED.grown(0, 1L << precision, 1)];
                for (int i = 0; i < seen.size; i++) {
                    add(seen.values[i]);
                }
            }
        }

        @Override
        public void merge(Value[] partial) {
            if (partial[0].isNull) {
                useRegisters();
                for (int i = 0; i < registers.length; i++) {
                    registers[i] = (byte) Math.max(registers[i], partial[1].bytes[partial[1].offset + i]);
                }
            } else {
                for (int i = 0; i < Lists.length(partial[0]); i++) {
                    add(((LongVector) Lists.elements(partial[0])).values[Lists.start(partial[0]) + i]);
                }
            }
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            if (hashes == null) {
                columns[0].appendNull();
            } else {
                Lists.write(hashes.values, columns[0]);
            }
            ((BytesVector) columns[1]).append(registers, 0, registers.length);
        }

        @Override
        public void writeResult(ColumnVector column) {
            column.append(scratch.setLong(hashes == null ? estimate() : hashes.values.size));
        }

        /** For few values Ertl's estimator, which needs no table of biases. For many the plain one, as in Spark. */
        private long estimate() {
            double size = registers.length;
            double sum = 0;
            int empty = 0;
            for (byte rank : registers) {
                sum += rank == 0 ? 0 : Math.scalb(1.0, -rank);
                empty += rank == 0 ? 1 : 0;
            }
            double alpha = switch (precision) {
                case 4 -> 0.673;
                case 5 -> 0.697;
                case 6 -> 0.709;
                default -> 0.7213 / (1 + 1.079 / size);
            };
            double plain = alpha * size * size / (sum + empty);
            if (plain >= UNBIASED_LOAD * size) {
                return Math.round(plain);
            }
            double power = empty / size;
            double correction = power;
            for (double weight = 1; power > 0 && power < 1; weight *= 2) {
                power *= power;
                correction += power * weight;
            }
            return Math.round(size * size / (2 * Math.log(2)) / (sum + size * correction));
        }

        @Override
        public long retainedBytes() {
            return Lists.OVERHEAD + (hashes == null ? registers.length : hashes.retainedBytes());
        }
    }
}
