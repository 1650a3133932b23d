package dev.sinter.spark.result;

import dev.sinter.SinterException;
import java.io.File;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.io.ChunkedByteBuffer;
import scala.Option;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/**
 * The task that packs a partition's rows into chunks: each row's length in eight bytes, and then the row. The first
 * chunks return with the task. The rest wait on the executor's disk, so no partition need fit the driver's memory.
 *
 * <p>The result is plain arrays, which every one of Spark's serializers takes: the chunks that return, and last a list
 * with the block number and checksum of each one that waits.
 */
final class PackPartition extends AbstractFunction2<TaskContext, Iterator<InternalRow>, byte[][]>
        implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int CHUNK_BYTES = 1 << 20;

    private final int firstPartition;
    private final int[] owners;
    private final long returnedBytes;
    private final long mostRows;

    /** {@code owners} has an unused RDD id for the blocks of each partition from {@code firstPartition} on. */
    PackPartition(int firstPartition, int[] owners, long returnedBytes, long mostRows) {
        this.firstPartition = firstPartition;
        this.owners = owners;
        this.returnedBytes = returnedBytes;
        this.mostRows = mostRows;
    }

    @Override
    public byte[][] apply(TaskContext task, Iterator<InternalRow> rows) {
        Chunks chunks = new Chunks(owners[task.partitionId() - firstPartition], returnedBytes);
        try {
            ByteBuffer chunk = ByteBuffer.allocate(1 << 10);
            for (long count = 0; count < mostRows && rows.hasNext(); count++) {
                chunk = append((UnsafeRow) rows.next(), chunk);
                if (chunk.position() >= CHUNK_BYTES) {
                    task.killTaskIfInterrupted();
                    chunks.add(chunk);
                }
            }
            chunks.add(chunk);
            task.killTaskIfInterrupted();
            return chunks.result();
        } catch (Throwable failure) {
            chunks.discard();
            throw failure;
        }
    }

    private static ByteBuffer append(UnsafeRow row, ByteBuffer chunk) {
        int size = row.getSizeInBytes();
        ByteBuffer target = chunk;
        if (chunk.remaining() < Long.BYTES + size) {
            target = ByteBuffer.allocate(2 * chunk.position() + Long.BYTES + size)
                    .put(chunk.flip());
        }
        target.putLong(size);
        row.writeToMemory(target.array(), (long) Platform.BYTE_ARRAY_OFFSET + target.position());
        return target.position(target.position() + size);
    }

    /** A partition may take no more of a disk than it leaves free, so that an endless one fails before others do. */
    static void checkRoom(long waitingBytes, File folder) {
        if (waitingBytes > folder.getUsableSpace()) {
            throw new SinterException(
                    "53100",
                    "One partition of the result takes " + (waitingBytes >> 20) + " MB, more than half of the room on"
                            + " an executor's disk; add a LIMIT, or write the rows to files");
        }
    }

    private static final class Chunks {
        private final BlockManager blocks = SparkEnv.get().blockManager();
        private final List<byte[]> returned = new ArrayList<>();
        private final List<Integer> checksums = new ArrayList<>();

        /** Keeps the blocks of one attempt apart from those of another. */
        private final int firstBlock = ThreadLocalRandom.current().nextInt(1 << 30);

        private final int owner;
        private long room;
        private long waitingBytes;

        Chunks(int owner, long room) {
            this.owner = owner;
            this.room = room;
        }

        /** Takes a buffer's content, if it has any, and empties it. */
        void add(ByteBuffer chunk) {
            if (chunk.position() == 0) {
                return;
            }
            byte[] bytes = new byte[chunk.position()];
            chunk.get(0, bytes).clear();
            room -= bytes.length;
            if (room >= 0) {
                returned.add(bytes);
                return;
            }
            RDDBlockId id = new RDDBlockId(owner, firstBlock + checksums.size());
            waitingBytes += bytes.length;
            checkRoom(waitingBytes, blocks.diskBlockManager().getFile(id).getParentFile());
            checksums.add(PackedPartition.checksum(bytes));
            ChunkedByteBuffer content = new ChunkedByteBuffer(ByteBuffer.wrap(bytes));
            ClassTag<Object> any = ClassTag.Any();
            if (!blocks.putBytes(
                    id, content, StorageLevel.DISK_ONLY(), true, Option.empty(), blocks.putBytes$default$6(), any)) {
                throw new SinterException("58030", "An executor could not store a part of the result");
            }
        }

        byte[][] result() {
            ByteBuffer waiting = ByteBuffer.allocate(2 * Integer.BYTES * checksums.size());
            for (int i = 0; i < checksums.size(); i++) {
                waiting.putInt(firstBlock + i).putInt(checksums.get(i));
            }
            returned.add(waiting.array());
            return returned.toArray(new byte[0][]);
        }

        void discard() {
            for (int i = 0; i < checksums.size(); i++) {
                blocks.removeBlock(new RDDBlockId(owner, firstBlock + i), true);
            }
        }
    }
}
