package dev.sinter.database.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a reading of the log has found: the files that count, and where the last whole record ends. */
public final class LogContents {
    final List<Path> files = new ArrayList<>();
    final Segment last;
    final long end;
    final long position;
    final long bytes;

    /** Takes the records in their order. */
    @FunctionalInterface
    public interface Replay {
        void accept(long number, ByteBuffer body);
    }

    /** Reads the records after a checkpoint, where a file always begins, and changes nothing. */
    public LogContents(Path folder, long checkpoint, Replay replay) throws IOException {
        long next = checkpoint + 1;
        Path first = Segment.pathOf(folder, next);
        if (!Files.exists(first)) {
            throw new SinterException(
                    "XX001",
                    "The log " + first + " is missing. Nothing was changed. Restore the database from a backup");
        }
        SegmentReader newest = read(first, replay);
        files.add(first);
        long total = newest.offset() - Segment.HEADER_BYTES;
        for (Path file : Disk.entries(folder)) {
            long begins = Segment.firstOf(file);
            if (begins > newest.number()) {
                throw Segment.damaged(
                        newest.segment().path(),
                        newest.offset(),
                        "commit " + newest.number() + " is not there, though " + Disk.name(file) + " follows");
            }
            // A file that begins earlier is from before the checkpoint, or from one that failed before it was used.
            if (begins == newest.number() && begins > newest.segment().first()) {
                newest = read(file, replay);
                files.add(file);
                total += newest.offset() - Segment.HEADER_BYTES;
            }
        }
        last = newest.segment();
        end = newest.offset();
        position = newest.number() - 1;
        bytes = total;
    }

    private static SegmentReader read(Path file, Replay replay) throws IOException {
        try (SegmentReader reader = new SegmentReader(file)) {
            for (ByteBuffer body = reader.next(); body != null; body = reader.next()) {
                replay.accept(reader.number() - 1, body);
            }
            return reader;
        }
    }
}
