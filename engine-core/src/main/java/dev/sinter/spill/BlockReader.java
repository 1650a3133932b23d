package dev.sinter.spill;

import dev.sinter.SinterException;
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

/** Streams what {@link BlockWriter} wrote back into vectors. */
final class BlockReader {
    private final SpillSpace space;
    private final HeldObjects objects;
    private final ByteBuffer buffer;
    private final int rows;
    private final long end;
    private long offset;

    BlockReader(SpillSpace space, HeldObjects objects, Block block) {
        this.space = space;
        this.objects = objects;
        this.buffer = space.takeBuffer().limit(0);
        this.rows = block.rows();
        this.offset = block.offset();
        this.end = block.offset() + block.bytes();
    }

    void readInto(ColumnarBatch batch) {
        read(batch.columns, rows);
        batch.size += rows;
        space.returnBuffer(buffer);
    }

    /** Reads pieces, each of which starts with its row count, until there are so many rows. */
    private void read(ColumnVector[] columns, long wanted) {
        for (ColumnVector column : columns) {
            column.ensureCapacity(column.size + wanted);
        }
        for (long left = wanted; left > 0; ) {
            available(Integer.BYTES, 1);
            int count = buffer.getInt();
            if (count <= 0 || count > left) {
                throw damaged();
            }
            for (ColumnVector column : columns) {
                read(column, count);
            }
            left -= count;
        }
    }

    private void read(ColumnVector column, int count) {
        int at = column.size;
        column.ensureCapacity((long) at + count);
        available(1, 1);
        if (buffer.get() != 0) {
            read(column.writableNulls(), 1, at, count);
        }
        if (column instanceof LongVector longs) {
            read(longs.values, 8, at, count);
        } else if (column instanceof IntVector ints) {
            read(ints.values, 4, at, count);
        } else if (column instanceof DoubleVector doubles) {
            read(doubles.values, 8, at, count);
        } else if (column instanceof FloatVector floats) {
            read(floats.values, 4, at, count);
        } else if (column instanceof BooleanVector booleans) {
            read(booleans.values, 1, at, count);
        } else if (column instanceof WideVector wide) {
            read(wide.highs, 8, at, count);
            read(wide.lows, 8, at, count);
        } else if (column instanceof BytesVector strings) {
            long bytes = readRanges(strings.starts, strings.lengths, at, count, strings.usedBytes());
            int start = strings.takeBytes(bytes);
            read(strings.data, 1, start, (int) bytes);
        } else if (column instanceof RangeVector ranges) {
            read(ranges.children, readRanges(ranges.starts, ranges.lengths, at, count, ranges.children[0].size));
        } else if (column instanceof StructVector struct) {
            for (ColumnVector field : struct.fields) {
                read(field, count);
            }
        } else {
            available(Integer.BYTES, 1);
            objects.copy(buffer.getInt(), count, (ObjectVector) column);
        }
        column.size = at + count;
    }

    /** Reads lengths, lays the ranges end to end from {@code first}, and returns their total length. */
    private long readRanges(int[] starts, int[] lengths, int from, int count, int first) {
        read(lengths, 4, from, count);
        long next = first;
        for (int row = from; row < from + count; row++) {
            starts[row] = (int) next;
            next += lengths[row];
        }
        return next - first;
    }

    /** Fills part of an array of any primitive type, whose elements are {@code width} bytes each. */
    private void read(Object array, int width, int from, int count) {
        for (int at = from, step; at < from + count; at += step) {
            step = available(width, from + count - at);
            int position = buffer.position();
            if (array instanceof byte[] bytes) {
                buffer.get(bytes, at, step);
            } else if (array instanceof long[] longs) {
                buffer.asLongBuffer().get(longs, at, step);
            } else if (array instanceof int[] ints) {
                buffer.asIntBuffer().get(ints, at, step);
            } else if (array instanceof double[] doubles) {
                buffer.asDoubleBuffer().get(doubles, at, step);
            } else if (array instanceof float[] floats) {
                buffer.asFloatBuffer().get(floats, at, step);
            } else {
                boolean[] marks = (boolean[]) array;
                for (int i = 0; i < step; i++) {
                    marks[at + i] = buffer.get(position + i) != 0;
                }
            }
            buffer.position(position + step * width);
        }
    }

    /** Makes at least one element available, and says how many of those wanted are. */
    private int available(int width, int wanted) {
        if (buffer.remaining() < width) {
            buffer.compact();
            int bytes = (int) Math.min(buffer.remaining(), end - offset);
            space.read(buffer.limit(buffer.position() + bytes), offset);
            offset += bytes;
            if (buffer.flip().remaining() < width) {
                throw damaged();
            }
        }
        return Math.min(wanted, buffer.remaining() / width);
    }

    private static SinterException damaged() {
        return new SinterException("58030", "A spill file does not hold what was written to it");
    }
}
