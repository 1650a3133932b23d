package dev.sinter.database;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** An open file or folder of a {@link SimulatedDisk}. A write that fails has written half of its bytes. */
final class SimulatedChannel extends FileChannel {
    private final SimulatedDisk disk;
    private final Path path;
    private final SimulatedFile file;
    private long position;

    SimulatedChannel(SimulatedDisk disk, Path path, SimulatedFile file) {
        this.disk = disk;
        this.path = path;
        this.file = file;
    }

    @Override
    public int read(ByteBuffer into) {
        int count = read(into, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public int read(ByteBuffer into, long from) {
        synchronized (disk) {
            if (from >= file.bytes.length) {
                return -1;
            }
            int count = (int) Math.min(into.remaining(), file.bytes.length - from);
            into.put(file.bytes, (int) from, count);
            return count;
        }
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        int count = write(bytes, position);
        position += count;
        return count;
    }

    @Override
    public int write(ByteBuffer bytes, long at) throws IOException {
        synchronized (disk) {
            int count = bytes.remaining();
            long room = file.bytes.length - at + Math.max(0, disk.capacity - disk.root.size());
            if (disk.capacity != Long.MAX_VALUE && count > room) {
                put(bytes, (int) at, (int) Math.max(0, room));
                throw new IOException("No space left on device");
            }
            try {
                disk.step.before("write " + path);
            } catch (IOException e) {
                put(bytes, (int) at, count / 2);
                throw e;
            }
            put(bytes, (int) at, count);
            return count;
        }
    }

    private void put(ByteBuffer bytes, int at, int count) {
        byte[] next = Arrays.copyOf(file.bytes, Math.max(file.bytes.length, at + count));
        bytes.get(next, at, count);
        file.bytes = next;
        file.modified = System.currentTimeMillis();
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) throws IOException {
        long count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += write(buffers[i]);
        }
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public FileChannel position(long next) {
        position = next;
        return this;
    }

    @Override
    public long size() {
        synchronized (disk) {
            return file.bytes.length;
        }
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        synchronized (disk) {
            if (size < file.bytes.length) {
                disk.step.before("truncate " + path);
                file.bytes = Arrays.copyOf(file.bytes, (int) size);
            }
            return this;
        }
    }

    @Override
    public void force(boolean metadata) throws IOException {
        synchronized (disk) {
            disk.step.before("force " + path);
            file.force();
        }
    }

    /** Each disk has one process. */
    @Override
    public FileLock tryLock(long from, long size, boolean shared) {
        return new FileLock(this, from, size, shared) {
            @Override
            public boolean isValid() {
                return isOpen();
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public FileLock lock(long from, long size, boolean shared) {
        return tryLock(from, size, shared);
    }

    @Override
    public long transferTo(long from, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long at, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long from, long size) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void implCloseChannel() {}
}
