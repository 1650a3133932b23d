package dev.sinter.database.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * One file of the log, and the layout of its bytes. Numbers are big-endian, and checksums are CRC-32C.
 *
 * <pre>
 * header  "SINTRLOG"  version:4  first:8  salt:8  checksum:4
 * record  number:8  length:4  checksum of the body:4  checksum of the salt and these fields:4  body
 * </pre>
 *
 * @param first the number of its first record, which is also its name
 * @param salt a random number, so that neither users' rows nor the blocks of an older file pass for a record
 */
record Segment(Path path, long first, long salt) {
    static final int VERSION = 1;
    static final int HEADER_BYTES = 32;
    static final int FRAME_BYTES = 20;

    private static final byte[] MAGIC = "SINTRLOG".getBytes(StandardCharsets.US_ASCII);

    static Path pathOf(Path folder, long first) {
        return folder.resolve(String.format(Locale.ROOT, "%020d.log", first));
    }

    /** The number in a segment's name, or -1 for another file. */
    static long firstOf(Path file) {
        String name = Disk.name(file);
        return name.matches("00\\d{18}\\.log") ? Long.parseLong(name.substring(0, 20)) : -1;
    }

    /** Writes a file without records. */
    static Segment create(Path folder, long first) throws IOException {
        Segment segment = new Segment(
                pathOf(folder, first), first, ThreadLocalRandom.current().nextLong());
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        header.put(MAGIC).putInt(VERSION).putLong(first).putLong(segment.salt);
        header.putInt(checksum(header.slice(0, header.position())));
        DurableFile.replace(segment.path, header.array());
        return segment;
    }

    static Segment read(Path path, DurableFile file) throws IOException {
        if (file.size() < HEADER_BYTES) {
            throw damaged(path, 0, "its header is cut short");
        }
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        file.read(header, 0);
        int version = header.getInt(8);
        if (Arrays.equals(header.array(), 0, 8, MAGIC, 0, 8) && version > VERSION) {
            throw new SinterException(
                    "08004",
                    "The log " + path + " has format version " + version + ", and this Sinter reads up to " + VERSION
                            + ". Open the database with a newer one");
        }
        if (header.getInt(28) != checksum(header.slice(0, 28)) || header.getLong(12) != firstOf(path)) {
            throw damaged(path, 0, "its header fails its checksum, or is another file's");
        }
        return new Segment(path, header.getLong(12), header.getLong(20));
    }

    /** Fills in the frame at the start of a buffer, whose other bytes are the body. */
    void frame(ByteBuffer record, long number) {
        int length = record.limit() - FRAME_BYTES;
        record.putLong(0, number).putInt(8, length).putInt(12, checksum(record.slice(FRAME_BYTES, length)));
        record.putInt(16, frameChecksum(record, 0));
    }

    boolean isFrame(ByteBuffer bytes, int at) {
        return bytes.getInt(at + 16) == frameChecksum(bytes, at);
    }

    private int frameChecksum(ByteBuffer bytes, int at) {
        return checksum(
                ByteBuffer.allocate(24).putLong(salt).put(bytes.slice(at, 16)).flip());
    }

    static int checksum(ByteBuffer bytes) {
        CRC32C sum = new CRC32C();
        sum.update(bytes.duplicate());
        return (int) sum.getValue();
    }

    static SinterException damaged(Path file, long offset, String reason) {
        return new SinterException(
                "XX001",
                "The log " + file + " is damaged at offset " + offset + ": " + reason
                        + ". Nothing was changed. Restore the database from a backup");
    }
}
