package dev.sinter.files.access;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A new file, without a buffer, which is forced to the device when it is closed. If it {@link #isLocal}, several threads
 * may write to different places in it at once. Otherwise its bytes must come in order.
 */
public final class DiskFile extends OutputStream {
    /** The JDK writes through a native buffer as large as the request, and keeps it for the thread. */
    private static final int WRITE_BYTES = 256 << 10;

    private final Path path;
    private final Disk.Observer observer;
    private final @Nullable Runnable whenMissing;
    private final boolean local;
    private final Object forcing = new Object();
    private @Nullable SeekableByteChannel channel;
    private long unforced;
    private int users;
    private boolean closesWhenIdle;
    private boolean closed;
    private long position;

    /** @param whenMissing may throw a better error if the file has been deleted while it was not open */
    DiskFile(Path path, Disk.Observer observer, @Nullable Runnable whenMissing) throws IOException {
        this.path = path;
        this.observer = observer;
        this.whenMissing = whenMissing;
        this.channel = Files.newByteChannel(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        this.local = Disk.isLocal(path) && channel instanceof FileChannel;
    }

    public boolean isLocal() {
        return local;
    }

    /** From now on a local file is open only while it is used, so that a write may have any number of them. */
    public synchronized void closeWhenIdle() {
        closesWhenIdle = local;
    }

    /** Says where {@link #write} goes on. */
    public void moveTo(long offset) {
        position = offset;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        writeAt(position, bytes, offset, length);
        position += length;
    }

    public void writeAt(long place, byte[] bytes, int offset, int length) throws IOException {
        observer.beforeStep();
        SeekableByteChannel open = acquire();
        try {
            for (int done = 0; done < length; ) {
                ByteBuffer piece = ByteBuffer.wrap(bytes, offset + done, Math.min(WRITE_BYTES, length - done));
                done += local ? ((FileChannel) open).write(piece, place + done) : open.write(piece);
            }
        } finally {
            letGo();
        }
    }

    /** Counts bytes that have been written, and says once that there are enough for {@link #forceAhead}. */
    synchronized boolean becomesDue(long count, long enough) {
        unforced += count;
        return unforced >= enough && unforced - count < enough;
    }

    /** Forces what has been written so far. */
    void forceAhead() throws IOException {
        synchronized (forcing) {
            synchronized (this) {
                unforced = 0;
            }
            if (!isClosed()) {
                force(false);
            }
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (forcing) {
            try {
                if (!isClosed()) {
                    force(true);
                }
            } finally {
                abandon();
            }
        }
    }

    /** Closes a file that is about to be deleted, without forcing it. */
    public synchronized void abandon() throws IOException {
        closed = true;
        closeChannel();
    }

    private void force(boolean observed) throws IOException {
        SeekableByteChannel open = acquire();
        try {
            if (open instanceof FileChannel durable) {
                if (observed) {
                    observer.beforeStep();
                }
                durable.force(false);
            }
        } finally {
            letGo();
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized SeekableByteChannel acquire() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (channel == null) {
            try {
                channel = FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            } catch (NoSuchFileException e) {
                if (whenMissing != null) {
                    whenMissing.run();
                }
                throw e;
            }
        }
        users++;
        return channel;
    }

    private synchronized void letGo() throws IOException {
        if (--users == 0 && closesWhenIdle) {
            closeChannel();
        }
    }

    private void closeChannel() throws IOException {
        SeekableByteChannel open = channel;
        channel = null;
        if (open != null) {
            open.close();
        }
    }
}
