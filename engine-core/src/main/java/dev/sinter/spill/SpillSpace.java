package dev.sinter.spill;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One query's room on disk. All its {@link SpillFile}s are extents of one file, which is opened at the first write and
 * has no name from then on, so that not even a kill leaves it behind. Thread-safe.
 */
public final class SpillSpace implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path directory;
    private final MemoryBudget memory;
    private final Cancellation cancellation;

    /** The space that has the file, which is this one unless it was made by {@link #chargedTo}. */
    private final SpillSpace whole;

    /** The offsets of the free extents, by their size. */
    private final Map<Long, ArrayDeque<Long>> free = new HashMap<>();

    private final ArrayDeque<ByteBuffer> buffers = new ArrayDeque<>(0);
    private volatile @Nullable FileChannel channel;
    private long end;
    private boolean closed;

    public SpillSpace(Path directory, MemoryBudget memory, Cancellation cancellation) {
        this.directory = directory;
        this.memory = memory;
        this.cancellation = cancellation;
        this.whole = this;
    }

    private SpillSpace(SpillSpace whole, MemoryBudget memory) {
        this.directory = whole.directory;
        this.memory = memory;
        this.cancellation = whole.cancellation;
        this.whole = whole;
    }

    /** The same room, for files whose bytes count as spilled by a part of the budget. Only the whole is closed. */
    public SpillSpace chargedTo(MemoryBudget part) {
        return new SpillSpace(whole, part);
    }

    /** A new, empty file for rows of these types. It costs nothing until it is written. */
    public SpillFile create(List<DataType> types) {
        return new SpillFile(whole, types, memory);
    }

    /** A new, empty run of rows of these types. */
    public SpilledRun run(List<DataType> types) {
        return new SpilledRun(create(types));
    }

    /** The largest size that the file has had. */
    public long peakBytes() {
        synchronized (whole) {
            return whole.end;
        }
    }

    /** Gives the disk back. Whatever then still reads or writes is stopped. */
    @Override
    public synchronized void close() {
        closed = true;
        buffers.clear();
        FileChannel open = channel;
        if (open != null) {
            try {
                open.close();
            } catch (IOException e) {
                System.getLogger(SpillSpace.class.getName()).log(System.Logger.Level.DEBUG, "Closing a spill file", e);
            }
        }
    }

    /** The offset of an extent whose size is a power of two. What is never written of it takes no disk. */
    synchronized long allocate(long size) {
        if (closed) {
            throw failure(new ClosedChannelException());
        }
        if (channel == null) {
            channel = open();
        }
        ArrayDeque<Long> unused = free.get(size);
        if (unused != null && !unused.isEmpty()) {
            return unused.pop();
        }
        end += size;
        return end - size;
    }

    synchronized void free(long offset, long size) {
        free.computeIfAbsent(size, key -> new ArrayDeque<>()).push(offset);
    }

    synchronized ByteBuffer takeBuffer() {
        return buffers.isEmpty()
                ? ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.nativeOrder())
                : buffers.pop().clear();
    }

    synchronized void returnBuffer(ByteBuffer buffer) {
        buffers.push(buffer);
    }

    /** Writes all that remains of a buffer. */
    void write(ByteBuffer buffer, long offset) {
        cancellation.check();
        try {
            for (long at = offset; buffer.hasRemaining(); ) {
                at += Objects.requireNonNull(channel).write(buffer, at);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Fills all that remains of a buffer. */
    void read(ByteBuffer buffer, long offset) {
        cancellation.check();
        try {
            for (long at = offset; buffer.hasRemaining(); ) {
                int count = Objects.requireNonNull(channel).read(buffer, at);
                if (count < 0) {
                    throw new EOFException("the file ends early");
                }
                at += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private FileChannel open() {
        FileAttribute<?>[] ownerOnly =
                directory.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
            }
            return FileChannel.open(
                    directory.resolve("sinter-" + UUID.randomUUID() + ".spill"),
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.SPARSE,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    ownerOnly);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private SinterException failure(IOException cause) {
        if (cause instanceof ClosedChannelException) {
            // An interrupt of any one thread closes the channel for all.
            cancellation.check();
            return new SinterException("57014", "The query was stopped while it spilled", cause);
        }
        // The JDK has no exception for a full disk, only the system's words.
        String words = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
        if (words.contains("no space left") || words.contains("not enough space") || words.contains("quota exceeded")) {
            return new SinterException(
                    "53100",
                    "The disk is full: no room to spill in " + directory
                            + ". Free some, or change temp_directory or memory_limit",
                    cause);
        }
        return new SinterException("58030", "Cannot spill to the temp_directory " + directory + ": " + cause, cause);
    }
}
