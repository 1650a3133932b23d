package dev.sinter.files.format;

import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Where a {@link RowWriter} puts its blocks, one after the other. They are kept in memory until their turn comes. */
public abstract class BlockOutput extends OutputStream {
    /** What a file's tail says about one block, which depends on where the block comes to lie. */
    public interface Entry {
        byte[] at(long offset);
    }

    @Override
    public final void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length);

    /** As {@link #write}, for an array that the caller will never change, and that therefore need not be copied. */
    public void adopt(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    /** Whether a block that may end anywhere, as one of text may, is now long enough. */
    public abstract boolean isFull();

    /** Makes a block of the bytes since the last one. */
    public abstract void endBlock(int rows, @Nullable Entry entry);
}
