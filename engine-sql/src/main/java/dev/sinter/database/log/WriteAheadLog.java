package dev.sinter.database.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Appends numbered records to the newest file of a folder. Thread-safe.
 *
 * <p>The file is kept filled with zeros beyond its records, so that a commit changes no size and its force is one write
 * of the device. Behind each forced record goes a <em>seal</em>: an empty frame, which the next record overwrites. It is
 * not forced, but where it is found it tells damage in the last commit from a torn write.
 */
public final class WriteAheadLog implements Closeable {
    private static final int MIN_RESERVE = 16 << 10;
    private static final int MAX_RESERVE = 1 << 20;
    private static final int MAX_RECORD = 1 << 30;

    private final Path folder;
    private Segment segment;
    private DurableFile file;
    private long end;
    private long filled;
    private volatile long position;
    private volatile long bytes;

    /** Whether a record that failed may still be behind {@link #end}. */
    private volatile boolean unsettled;

    /** Goes on behind the last whole record, and removes whatever else a crash has left. */
    public WriteAheadLog(Path folder, LogContents contents) throws IOException {
        this.folder = folder;
        segment = contents.last;
        end = contents.end;
        position = contents.position;
        bytes = contents.bytes;
        // What a killed process wrote may not be on the device yet, and from now on it counts.
        DurableFile.forceFolder(folder);
        for (Path other : Disk.entries(folder)) {
            boolean ours = Segment.firstOf(other) >= 0 || Disk.name(other).endsWith(DurableFile.UNFINISHED);
            if (ours && !contents.files.contains(other)) {
                Files.delete(other);
            }
        }
        file = new DurableFile(segment.path(), StandardOpenOption.WRITE);
        try {
            settle();
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Makes a log without records, whose first will follow a position. */
    public static void create(Path folder, long position) throws IOException {
        DurableFile.createFolder(folder);
        Segment.create(folder, position + 1);
    }

    /** Whether a folder holds no more than {@link #create} writes for a new database. */
    public static boolean isUnused(Path folder) throws IOException {
        String first = Disk.name(Segment.pathOf(folder, 1));
        for (Path entry : Disk.entries(folder)) {
            if (!Disk.name(entry).startsWith(first) || Files.size(entry) > Segment.HEADER_BYTES) {
                return false;
            }
        }
        return true;
    }

    /** The number of the last record. */
    public long position() {
        return position;
    }

    /** The size of the records since the last {@link #roll}. */
    public long bytes() {
        return bytes;
    }

    /** False while a record that failed might yet be found after a crash. */
    public boolean isSettled() {
        return !unsettled;
    }

    /** Writes and forces one record, whose body is each entry after its length. */
    public synchronized void append(List<byte[]> entries) {
        ByteBuffer record = record(entries);
        try {
            if (unsettled) {
                settle();
            }
        } catch (IOException e) {
            throw Disk.failure(segment.path(), e);
        }
        long next = end + record.limit();
        unsettled = true;
        try {
            file.write(record, end);
            reserve(next);
            file.force();
        } catch (IOException e) {
            throw takeBack(Disk.failure(segment.path(), e));
        } catch (RuntimeException | Error e) {
            throw takeBack(SinterException.from(e));
        }
        unsettled = false;
        end = next;
        position++;
        bytes += record.limit();
        seal();
    }

    private ByteBuffer record(List<byte[]> entries) {
        long length = Segment.FRAME_BYTES;
        for (byte[] entry : entries) {
            length += Integer.BYTES + entry.length;
        }
        if (length > MAX_RECORD) {
            throw new SinterException("54000", "A transaction cannot put more than 1 GB in the log. Commit in parts");
        }
        ByteBuffer record = ByteBuffer.allocate((int) length).position(Segment.FRAME_BYTES);
        for (byte[] entry : entries) {
            record.putInt(entry.length).put(entry);
        }
        segment.frame(record, position + 1);
        return record;
    }

    private void reserve(long used) {
        if (used + Segment.FRAME_BYTES > filled) {
            int more = (int) Math.max(MIN_RESERVE, Math.min(MAX_RESERVE, used));
            filled = tryWrite(ByteBuffer.allocate(more), used) ? used + more : used;
        }
    }

    private void seal() {
        ByteBuffer seal = ByteBuffer.allocate(Segment.FRAME_BYTES);
        segment.frame(seal, position + 1);
        tryWrite(seal, end);
    }

    /** For bytes that no commit depends on. */
    private boolean tryWrite(ByteBuffer extra, long offset) {
        try {
            file.write(extra, offset);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private SinterException takeBack(SinterException failure) {
        try {
            settle();
            return failure;
        } catch (IOException e) {
            return new SinterException(
                    "40003",
                    failure.reason() + ". The commit could not be taken back either, so after a restart it may be"
                            + " there, whole. No other commit is accepted until the disk works again",
                    e);
        }
    }

    private void settle() throws IOException {
        file.truncate(end);
        filled = end;
        file.force();
        unsettled = false;
        if (position >= segment.first()) {
            seal();
        }
    }

    /** Begins a new file, unless the present one is empty. If that fails, the present one stays in use. */
    public synchronized void roll() throws IOException {
        if (unsettled) {
            settle();
        }
        if (position >= segment.first()) {
            Segment next = Segment.create(folder, position + 1);
            DurableFile before = file;
            file = new DurableFile(next.path(), StandardOpenOption.WRITE);
            segment = next;
            end = Segment.HEADER_BYTES;
            filled = end;
            before.close();
        }
        bytes = 0;
    }

    /** Deletes the files up to a position at which it was rolled. It may run beside an append. */
    public void deleteThrough(long checkpoint) throws IOException {
        boolean deleted = false;
        for (Path old : Disk.entries(folder)) {
            long first = Segment.firstOf(old);
            if (first >= 0 && first <= checkpoint) {
                deleted |= Files.deleteIfExists(old);
            }
        }
        if (deleted) {
            DurableFile.forceFolder(folder);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
