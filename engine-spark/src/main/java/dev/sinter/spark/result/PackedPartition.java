package dev.sinter.spark.result;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.spark.storage.BlockData;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.util.io.ChunkedByteBuffer;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** What {@link PackPartition} gave for one partition. */
final class PackedPartition {
    private static final System.Logger LOG = System.getLogger(PackedPartition.class.getName());

    private final int index;
    private final int owner;
    private final byte[][] parts;
    private final ByteBuffer waiting;

    PackedPartition(int index, int owner, byte[][] parts) {
        this.index = index;
        this.owner = owner;
        this.parts = parts;
        waiting = ByteBuffer.wrap(parts[parts.length - 1]);
    }

    static int checksum(byte[] chunk) {
        CRC32C sum = new CRC32C();
        sum.update(chunk);
        return (int) sum.getValue();
    }

    int index() {
        return index;
    }

    int owner() {
        return owner;
    }

    int chunks() {
        return returned() + waiting.capacity() / Long.BYTES;
    }

    /** How many of the chunks are here already. They come first. */
    int returned() {
        return parts.length - 1;
    }

    byte[] returned(int chunk) {
        return parts[chunk];
    }

    long returnedBytes() {
        long bytes = 0;
        for (byte[] part : parts) {
            bytes += part.length;
        }
        return bytes;
    }

    boolean hasBlocks() {
        return waiting.capacity() > 0;
    }

    /** Whether another run of the partition began with the same chunks. */
    boolean agreesWith(PackedPartition other, int chunks) {
        boolean same = other.chunks() >= chunks;
        for (int i = 0; same && i < chunks; i++) {
            same = checksumOf(i) == other.checksumOf(i);
        }
        return same;
    }

    private int checksumOf(int chunk) {
        return chunk < returned()
                ? checksum(parts[chunk])
                : waiting.getInt((chunk - returned()) * Long.BYTES + Integer.BYTES);
    }

    /** A chunk that waits on an executor, or null if it was lost. */
    byte @Nullable [] fetch(int chunk, BlockManager blocks) {
        RDDBlockId id = new RDDBlockId(owner, waiting.getInt((chunk - returned()) * Long.BYTES));
        try {
            byte[] bytes = read(id, blocks);
            return bytes != null && checksum(bytes) == checksumOf(chunk) ? bytes : null;
        } catch (Exception e) {
            LOG.log(System.Logger.Level.DEBUG, "Could not fetch a part of a result", e);
            return null;
        }
    }

    private static byte @Nullable [] read(RDDBlockId id, BlockManager blocks) {
        Option<BlockData> local = blocks.getLocalBytes(id);
        if (local.isDefined()) {
            try {
                return local.get()
                        .toChunkedByteBuffer(size -> ByteBuffer.allocate((Integer) size))
                        .toArray();
            } finally {
                blocks.releaseLockAndDispose(id, local.get(), Option.empty());
            }
        }
        Option<ChunkedByteBuffer> remote = blocks.getRemoteBytes(id);
        if (remote.isEmpty()) {
            return null;
        }
        try {
            return remote.get().toArray();
        } finally {
            remote.get().dispose();
        }
    }
}
