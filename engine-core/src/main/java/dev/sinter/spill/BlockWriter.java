package dev.sinter.spill;

import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Streams blocks to disk through one buffer. A block is its row count and then each column: NULL marks, then values.
 * Strings and arrays are their lengths and then their contents.
 */
final class BlockWriter {
    private final SpillSpace space;
    private final HeldObjects objects;
    private final ByteBuffer buffer;
    private long offset;

    BlockWriter(SpillSpace space, HeldObjects objects, long offset) {
        this.space = space;
        this.objects = objects;
        this.buffer = space.takeBuffer();
        this.offset = offset;
    }

    /** Exactly the bytes that {@link #write} takes for these rows of a column. */
    static long bytesOf(ColumnVector column, int from, int count) {
        long bytes = 1 + (hasNulls(column, from, count) ? count : 0L);
        if (column instanceof BytesVector strings) {
            return bytes + 4L * count + sum(strings.lengths, from, count);
        } else if (column instanceof RangeVector ranges) {
            bytes += 4L * count;
            for (int row = from, end; row < from + count; row = end) {
                end = adjacentEnd(ranges.starts, ranges.lengths, row, from + count);
                int parts = (int) sum(ranges.lengths, row, end - row);
                bytes += parts == 0 ? 0 : Integer.BYTES + bytesOf(ranges.children, ranges.starts[row], parts);
            }
            return bytes;
        } else if (column instanceof StructVector struct) {
            return bytes + bytesOf(struct.fields, from, count);
        }
        return bytes
                + switch (column.type.layout()) {
                    case BOOLEAN -> count;
                    case INT, FLOAT -> 4L * count;
                    case LONG, DOUBLE -> 8L * count;
                    case WIDE -> 16L * count;
                    case BYTES, NESTED -> Integer.BYTES;
                };
    }

    void write(ColumnarBatch batch, int from, int count) {
        write(batch.columns, from, count);
    }

    /** Writes what is left, and returns the offset of the end. */
    long finish() {
        flush();
        space.returnBuffer(buffer);
        return offset;
    }

    private void write(ColumnVector[] columns, int from, int count) {
        room(Integer.BYTES, 1);
        buffer.putInt(count);
        for (ColumnVector column : columns) {
            write(column, from, count);
        }
    }

    private void write(ColumnVector column, int from, int count) {
        boolean hasNulls = hasNulls(column, from, count);
        room(1, 1);
        buffer.put((byte) (hasNulls ? 1 : 0));
        if (hasNulls) {
            write(Objects.requireNonNull(column.nulls), 1, from, count);
        }
        if (column instanceof LongVector longs) {
            write(longs.values, 8, from, count);
        } else if (column instanceof IntVector ints) {
            write(ints.values, 4, from, count);
        } else if (column instanceof DoubleVector doubles) {
            write(doubles.values, 8, from, count);
        } else if (column instanceof FloatVector floats) {
            write(floats.values, 4, from, count);
        } else if (column instanceof BooleanVector booleans) {
            write(booleans.values, 1, from, count);
        } else if (column instanceof WideVector wide) {
            write(wide.highs, 8, from, count);
            write(wide.lows, 8, from, count);
        } else if (column instanceof BytesVector strings) {
            write(strings, from, count);
        } else if (column instanceof RangeVector ranges) {
            write(ranges.lengths, 4, from, count);
            for (int row = from, end; row < from + count; row = end) {
                end = adjacentEnd(ranges.starts, ranges.lengths, row, from + count);
                int parts = (int) sum(ranges.lengths, row, end - row);
                if (parts > 0) {
                    write(ranges.children, ranges.starts[row], parts);
                }
            }
        } else if (column instanceof StructVector struct) {
            for (ColumnVector field : struct.fields) {
                write(field, from, count);
            }
        } else {
            room(Integer.BYTES, 1);
            buffer.putInt(objects.add((ObjectVector) column, from, count));
        }
    }

    private void write(BytesVector strings, int from, int count) {
        write(strings.lengths, 4, from, count);
        for (int row = from, end; row < from + count; row = end) {
            end = adjacentEnd(strings.starts, strings.lengths, row, from + count);
            write(strings.data, 1, strings.starts[row], (int) sum(strings.lengths, row, end - row));
        }
    }

    /** Writes part of an array of any primitive type, whose elements are {@code width} bytes each. */
    private void write(Object array, int width, int from, int count) {
        for (int at = from, step; at < from + count; at += step) {
            step = room(width, from + count - at);
            int position = buffer.position();
            if (array instanceof byte[] bytes) {
                buffer.put(bytes, at, step);
            } else if (array instanceof long[] longs) {
                buffer.asLongBuffer().put(longs, at, step);
            } else if (array instanceof int[] ints) {
                buffer.asIntBuffer().put(ints, at, step);
            } else if (array instanceof double[] doubles) {
                buffer.asDoubleBuffer().put(doubles, at, step);
            } else if (array instanceof float[] floats) {
                buffer.asFloatBuffer().put(floats, at, step);
            } else {
                boolean[] marks = (boolean[]) array;
                for (int i = 0; i < step; i++) {
                    buffer.put(position + i, (byte) (marks[at + i] ? 1 : 0));
                }
            }
            buffer.position(position + step * width);
        }
    }

    /** Makes room for at least one element, and says how many of those wanted fit. */
    private int room(int width, int wanted) {
        if (buffer.remaining() < width) {
            flush();
        }
        return Math.min(wanted, buffer.remaining() / width);
    }

    private void flush() {
        int bytes = buffer.position();
        space.write(buffer.flip(), offset);
        offset += bytes;
        buffer.clear();
    }

    private static long bytesOf(ColumnVector[] columns, int from, int count) {
        long bytes = 0;
        for (ColumnVector column : columns) {
            bytes += bytesOf(column, from, count);
        }
        return bytes;
    }

    /** The first row after {@code row} whose contents do not follow on from those before it. */
    private static int adjacentEnd(int[] starts, int[] lengths, int row, int limit) {
        int next = starts[row] + lengths[row];
        int end = row + 1;
        while (end < limit && (lengths[end] == 0 || starts[end] == next)) {
            next += lengths[end++];
        }
        return end;
    }

    private static long sum(int[] lengths, int from, int count) {
        long sum = 0;
        for (int row = from; row < from + count; row++) {
            sum += lengths[row];
        }
        return sum;
    }

    private static boolean hasNulls(ColumnVector column, int from, int count) {
        boolean[] nulls = column.nulls;
        if (nulls != null) {
            for (int row = from; row < from + count; row++) {
                if (nulls[row]) {
                    return true;
                }
            }
        }
        return false;
    }
}
