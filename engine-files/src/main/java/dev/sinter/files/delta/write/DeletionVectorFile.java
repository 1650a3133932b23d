package dev.sinter.files.delta.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.DiskFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.RowBitmap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Writes the deletion vectors of one commit. */
public final class DeletionVectorFile {
    private static final int FORMAT_VERSION = 1;

    /** An offset is an int. */
    private static final int FULL_BYTES = 1 << 30;

    private DeletionVectorFile() {}

    /** Writes and forces vectors, and says where each is. A failure leaves no file. */
    public static List<DeletionVector> write(Path table, List<RowBitmap> vectors) {
        LastingFiles place = new LastingFiles(table, FileAccess.ALL);
        try {
            return write(place, vectors);
        } catch (RuntimeException e) {
            place.discard();
            throw e;
        }
    }

    static List<DeletionVector> write(LastingFiles place, List<RowBitmap> vectors) {
        List<DeletionVector> written = new ArrayList<>();
        try {
            while (written.size() < vectors.size()) {
                UUID id = UUID.randomUUID();
                try (DiskFile file = place.create(DeletionVector.fileName(id))) {
                    file.write(FORMAT_VERSION);
                    for (long offset = 1; offset < FULL_BYTES && written.size() < vectors.size(); ) {
                        RowBitmap rows = vectors.get(written.size());
                        byte[] bytes = rows.toBytes();
                        byte[] framed = framed(bytes);
                        file.write(framed);
                        written.add(DeletionVector.inFile(id, offset, bytes.length, rows.cardinality()));
                        offset += framed.length;
                    }
                }
            }
            place.forceFolders();
        } catch (IOException e) {
            throw Disk.failure(place.target(), e);
        }
        return written;
    }

    private static byte[] framed(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return ByteBuffer.allocate(bytes.length + 2 * Integer.BYTES)
                .putInt(bytes.length)
                .put(bytes)
                .putInt((int) checksum.getValue())
                .array();
    }

    /** A file whose statistics count its rows, less those of a vector. Its bounds still hold, but may be wide now. */
    public static AddFile masked(AddFile file, DeletionVector deleted) {
        return masked(file, deleted, file.numRecords());
    }

    static AddFile masked(AddFile file, DeletionVector deleted, long rows) {
        Map<String, @Nullable Object> stats = new LinkedHashMap<>();
        if (file.stats() != null && file.numRecords() >= 0) {
            stats.putAll(JsonObject.parse(file.stats()).members());
        }
        stats.put("numRecords", rows);
        stats.put("tightBounds", false);
        return file.with(deleted, JsonObject.json(stats), true);
    }
}
