package dev.sinter.files.parquet.scan;

import dev.sinter.expression.Domain;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/** Copies numbers from their PLAIN form, or from a dictionary, into a vector of the same or a wider layout. */
final class PageValues {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private PageValues() {}

    /** Copies {@code count} adjacent numbers of {@code width} bytes. Those that are widened pass through a buffer. */
    static void copy(byte[] data, int start, int width, int count, int[] buffer, ColumnVector out) {
        ByteBuffer bytes = ByteBuffer.wrap(data, start, count * width).order(ByteOrder.LITTLE_ENDIAN);
        if (out instanceof LongVector longs && width == Integer.BYTES) {
            IntBuffer ints = bytes.asIntBuffer();
            for (int done = 0; done < count; done += buffer.length) {
                int step = Math.min(buffer.length, count - done);
                ints.get(buffer, 0, step);
                widen(buffer, step, longs.values, done);
            }
        } else if (out instanceof LongVector longs) {
            bytes.asLongBuffer().get(longs.values, 0, count);
        } else if (out instanceof IntVector ints) {
            bytes.asIntBuffer().get(ints.values, 0, count);
        } else if (out instanceof DoubleVector doubles) {
            bytes.asDoubleBuffer().get(doubles.values, 0, count);
        } else {
            bytes.asFloatBuffer().get(((FloatVector) out).values, 0, count);
        }
    }

    /** Copies the numbers at the first {@code count} positions. */
    static void gather(byte[] data, int start, int width, int[] positions, int count, ColumnVector out) {
        if (out instanceof LongVector longs && width == Long.BYTES) {
            gatherLongs(data, start, positions, count, longs.values);
        } else if (out instanceof LongVector longs) {
            gatherWidened(data, start, positions, count, longs.values);
        } else if (out instanceof IntVector ints) {
            gatherInts(data, start, positions, count, ints.values);
        } else if (out instanceof DoubleVector doubles) {
            gatherDoubles(data, start, positions, count, doubles.values);
        } else {
            float[] floats = ((FloatVector) out).values;
            for (int i = 0; i < count; i++) {
                floats[i] = Float.intBitsToFloat((int) INTS.get(data, start + Integer.BYTES * positions[i]));
            }
        }
    }

    /** Copies a vector's values at the first {@code count} positions. Strings are not copied, but borrowed. */
    static void gather(ColumnVector source, int[] positions, int count, ColumnVector out) {
        if (out instanceof LongVector longs) {
            gather(((LongVector) source).values, positions, count, longs.values);
        } else if (out instanceof IntVector ints) {
            gather(((IntVector) source).values, positions, count, ints.values);
        } else if (out instanceof BytesVector strings) {
            BytesVector entries = (BytesVector) source;
            strings.borrow(entries.data);
            gather(entries.starts, positions, count, strings.starts);
            gather(entries.lengths, positions, count, strings.lengths);
        } else {
            out.size = 0;
            out.appendRows(source, positions, 0, count);
        }
    }

    static void gather(int[] values, int[] positions, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values[positions[i]];
        }
    }

    /** Points a vector at {@code count} strings, each after its length, and returns where the last one ends. */
    static int locate(byte[] data, int start, int end, int count, BytesVector out) {
        int[] starts = out.starts;
        int[] lengths = out.lengths;
        int at = start;
        for (int i = 0; i < count; i++) {
            int length = (int) INTS.get(data, at);
            at += Integer.BYTES;
            if (length < 0 || length > end - at) {
                throw Corruption.of("a string is longer than the rest of its page");
            }
            starts[i] = at;
            lengths[i] = length;
            at += length;
        }
        out.borrow(data);
        return at;
    }

    /** Whether every number that is not NULL lies within bounds, which span less than half of the longs. */
    static boolean within(ColumnVector vector, Domain bounds) {
        long outside = 0;
        if (vector instanceof LongVector longs) {
            outside = outside(longs.values, longs.size, bounds.min(), bounds.max());
        } else if (vector instanceof IntVector ints) {
            for (int i = 0; i < ints.size; i++) {
                outside |= (ints.values[i] - bounds.min()) | (bounds.max() - ints.values[i]);
            }
        }
        Value value = outside < 0 ? new Value() : null;
        for (int i = 0; value != null && i < vector.size; i++) {
            if (!vector.read(i, value).isNull && (value.low < bounds.min() || value.low > bounds.max())) {
                return false;
            }
        }
        return true;
    }

    private static long outside(long[] values, int count, long min, long max) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= (values[i] - min) | (max - values[i]);
        }
        return signs;
    }

    private static void gather(long[] values, int[] positions, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values[positions[i]];
        }
    }

    /** A view of bytes would be many times slower until the JIT has optimized the loop. */
    private static void widen(int[] values, int count, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[i];
        }
    }

    private static void gatherLongs(byte[] data, int start, int[] positions, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (long) LONGS.get(data, start + Long.BYTES * positions[i]);
        }
    }

    private static void gatherWidened(byte[] data, int start, int[] positions, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) INTS.get(data, start + Integer.BYTES * positions[i]);
        }
    }

    private static void gatherInts(byte[] data, int start, int[] positions, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) INTS.get(data, start + Integer.BYTES * positions[i]);
        }
    }

    private static void gatherDoubles(byte[] data, int start, int[] positions, int count, double[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Double.longBitsToDouble((long) LONGS.get(data, start + Long.BYTES * positions[i]));
        }
    }
}
