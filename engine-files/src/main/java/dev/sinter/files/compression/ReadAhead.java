package dev.sinter.files.compression;

import dev.sinter.SinterException;
import dev.sinter.context.Workers;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a spare thread unpack the next pieces of a stream while its reader parses the last. The reader does that work itself
 * whenever no thread is at it, and the spare thread leaves as soon as all pieces are full, so neither depends on the other.
 * A failure is thrown after all the whole pieces before it have been read.
 */
public final class ReadAhead extends InputStream implements Runnable {
    private final InputStream source;
    private final Workers workers;
    private final int pieceBytes;

    /** A ring, in which the pieces from {@link #taken} up to {@link #made} are full. */
    private final byte[][] pieces;

    private final int[] lengths;
    private long taken;
    private long made;
    private int position;

    /** Whether a thread is reading the source. */
    private boolean busy;

    private boolean ended;
    private @Nullable Throwable failure;

    /** The caller reserves the memory of the pieces. With only one, nothing is read ahead. */
    public ReadAhead(InputStream source, int pieceBytes, int pieceCount, Workers workers) {
        this.source = source;
        this.workers = workers;
        this.pieceBytes = pieceBytes;
        pieces = new byte[pieceCount][0];
        lengths = new int[pieceCount];
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        while (!awaitPiece()) {
            fill(1);
        }
        return take(into, offset, length);
    }

    /** The spare thread's work. */
    @Override
    public void run() {
        fill(Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
        boolean interrupted = false;
        synchronized (this) {
            ended = true;
            while (busy) {
                interrupted |= !pause();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        source.close();
    }

    /** False if the reader has to make the next piece itself. */
    private synchronized boolean awaitPiece() {
        while (taken == made && busy) {
            if (!pause()) {
                Thread.currentThread().interrupt();
                throw new SinterException("57014", "The query's thread was interrupted");
            }
        }
        return taken < made || ended;
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private boolean pause() {
        try {
            wait();
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    private synchronized int take(byte[] into, int offset, int length) throws IOException {
        if (taken == made) {
            if (failure instanceof IOException broken) {
                throw broken;
            } else if (failure != null) {
                throw SinterException.from(failure);
            }
            return -1;
        }
        int slot = (int) (taken % pieces.length);
        int count = Math.min(length, lengths[slot] - position);
        System.arraycopy(pieces[slot], position, into, offset, count);
        position += count;
        if (position == lengths[slot]) {
            position = 0;
            taken++;
            if (!busy && !ended && pieces.length > 1 && made - taken <= pieces.length / 2) {
                workers.offer(this);
            }
        }
        return count;
    }

    private void fill(int most) {
        int slot = claim();
        for (int done = 1; slot >= 0; done++) {
            int count = 0;
            Throwable thrown = null;
            try {
                if (pieces[slot].length == 0) {
                    pieces[slot] = new byte[pieceBytes];
                }
                count = source.readNBytes(pieces[slot], 0, pieceBytes);
            } catch (IOException | RuntimeException | Error e) {
                thrown = e;
            }
            slot = publish(slot, count, thrown, done < most);
        }
    }

    /** The piece that this thread alone may now fill, or -1. */
    private synchronized int claim() {
        if (busy || ended || made - taken == pieces.length) {
            return -1;
        }
        busy = true;
        return (int) (made % pieces.length);
    }

    private synchronized int publish(int slot, int count, @Nullable Throwable thrown, boolean goesOn) {
        lengths[slot] = count;
        made += count > 0 ? 1 : 0;
        ended |= count < pieceBytes;
        failure = thrown;
        busy = false;
        notifyAll();
        return goesOn ? claim() : -1;
    }
}
