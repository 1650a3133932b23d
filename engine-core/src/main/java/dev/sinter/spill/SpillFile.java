package dev.sinter.spill;

import dev.sinter.SinterException;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.DataType;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.List;

/**
 * Blocks of rows on disk, which any number of threads may write and read at once. A fault is SQLSTATE 53100 for a full
 * disk and 58030 otherwise, and every call checks for cancellation.
 *
 * <p>Java objects cannot be written. They stay in memory, counted against the budget, and are read back as themselves.
 */
public final class SpillFile implements AutoCloseable {
    private static final long MIN_EXTENT_BYTES = 1 << 12;
    private static final long USUAL_EXTENT_BYTES = 1 << 22;

    private record Extent(long offset, long size) {}

    private final SpillSpace space;
    private final MemoryBudget memory;
    private final List<DataType> types;
    private final HeldObjects objects;
    private final List<Extent> extents = new ArrayList<>();
    private long next;
    private long room;
    private long written;
    private volatile boolean closed;

    SpillFile(SpillSpace space, List<DataType> types, MemoryBudget memory) {
        this.space = space;
        this.memory = memory;
        this.types = types;
        this.objects = new HeldObjects(memory);
    }

    /** Whether spilling rows of these types frees all their memory, which is so unless they hold Java objects. */
    public static boolean canWrite(List<DataType> types) {
        for (DataType type : types) {
            if (type instanceof ObjectType || !canWrite(type.children())) {
                return false;
            }
        }
        return true;
    }

    /** About how many bytes some rows take, on disk or in a batch that has no spare room. */
    public static long bytesOf(ColumnarBatch batch, int from, int count) {
        long bytes = 0;
        for (ColumnVector column : batch.columns) {
            bytes += BlockWriter.bytesOf(column, from, count);
        }
        return bytes;
    }

    public List<DataType> types() {
        return types;
    }

    /** The bytes of all blocks so far. */
    public synchronized long bytes() {
        return written;
    }

    /** Writes {@code count} adjacent rows as one block. */
    public Block write(ColumnarBatch batch, int from, int count) {
        long[] offsets = write(batch, new int[] {from, from + count});
        return new Block(offsets[0], offsets[1] - offsets[0], count);
    }

    /**
     * Writes the rows between each two neighbours of {@code bounds} as a block, all in one go. Adjacent blocks may be
     * read as one.
     *
     * @return each block's offset, and then the last one's end
     */
    public long[] write(ColumnarBatch batch, int[] bounds) {
        long[] offsets = new long[bounds.length];
        for (int i = 1; i < bounds.length; i++) {
            int count = bounds[i] - bounds[i - 1];
            offsets[i] = offsets[i - 1] + (count == 0 ? 0 : Integer.BYTES + bytesOf(batch, bounds[i - 1], count));
        }
        long start = allocate(offsets[bounds.length - 1]);
        memory.addSpilled(offsets[bounds.length - 1]);
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] += start;
        }
        BlockWriter writer = new BlockWriter(space, objects, start);
        for (int i = 1; i < bounds.length; i++) {
            if (bounds[i] > bounds[i - 1]) {
                writer.write(batch, bounds[i - 1], bounds[i] - bounds[i - 1]);
            }
        }
        if (writer.finish() != offsets[bounds.length - 1]) {
            throw SinterException.internal("a spilled block differs from its measured size");
        }
        return offsets;
    }

    /** Replaces the rows of {@code into} with the block's. */
    public void read(Block block, ColumnarBatch into) {
        into.clear();
        readMore(block, into);
    }

    /** Adds the block's rows after those of {@code into}. */
    public void readMore(Block block, ColumnarBatch into) {
        checkOpen();
        if (block.rows() > 0) {
            new BlockReader(space, objects, block).readInto(into);
            // Had the file been closed meanwhile, the bytes might be another's.
            checkOpen();
        }
    }

    /** Lets the query's other files use this one's room. */
    @Override
    public synchronized void close() {
        closed = true;
        for (Extent extent : extents) {
            space.free(extent.offset(), extent.size());
        }
        extents.clear();
        objects.release();
    }

    private synchronized long allocate(long bytes) {
        checkOpen();
        if (bytes > room) {
            long wanted = Math.max(Math.max(bytes, MIN_EXTENT_BYTES), Math.min(written, USUAL_EXTENT_BYTES));
            long size = Long.highestOneBit(2 * wanted - 1);
            next = space.allocate(size);
            room = size;
            extents.add(new Extent(next, size));
        }
        next += bytes;
        room -= bytes;
        written += bytes;
        return next - bytes;
    }

    private void checkOpen() {
        if (closed) {
            throw new SinterException("57014", "The query was stopped while it spilled");
        }
    }
}
