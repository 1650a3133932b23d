package dev.sinter.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** An open file whose calls may be made to fail. */
final class FaultyChannel extends FileChannel {
    private final FileChannel real;
    private final Faults faults;

    FaultyChannel(FileChannel real, Faults faults) {
        this.real = real;
        this.faults = faults;
        faults.openFiles.incrementAndGet();
    }

    private FileChannel on(String call) throws IOException {
        faults.count(call);
        return real;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        return on("read").read(into);
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) throws IOException {
        return on("read").read(into, offset, length);
    }

    @Override
    public int read(ByteBuffer into, long position) throws IOException {
        return on("read").read(into, position);
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        return on("write").write(from);
    }

    @Override
    public long write(ByteBuffer[] from, int offset, int length) throws IOException {
        return on("write").write(from, offset, length);
    }

    @Override
    public int write(ByteBuffer from, long position) throws IOException {
        return on("write").write(from, position);
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        on("seek").position(position);
        return this;
    }

    @Override
    public long size() throws IOException {
        return on("size").size();
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        on("truncate").truncate(size);
        return this;
    }

    @Override
    public void force(boolean metadata) throws IOException {
        on("force");
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        return on("read").transferTo(position, count, target);
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) throws IOException {
        return on("write").transferFrom(source, position, count);
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
        return on("map").map(mode, position, size);
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return on("lock").lock(position, size, shared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return on("lock").tryLock(position, size, shared);
    }

    @Override
    protected void implCloseChannel() throws IOException {
        faults.openFiles.decrementAndGet();
        real.close();
        faults.count("close");
    }
}
