package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Where the positions of a data file's deleted rows are kept: in the log ({@code i}), in a file of the table that is named
 * by a UUID ({@code u}), or at an absolute path ({@code p}). Such a file is the byte 1 and then, for each vector, its
 * size, its {@link RowBitmap#toBytes bytes} and their CRC-32, with both numbers as big-endian ints.
 *
 * @param offset where the size stands in the file
 * @param cardinality the number of deleted rows
 */
public record DeletionVector(
        String storageType, String pathOrInlineDv, @Nullable Long offset, int sizeInBytes, long cardinality) {
    private static final int UUID_CHARACTERS = 20;

    static @Nullable DeletionVector of(@Nullable JsonObject fields) {
        return fields == null
                ? null
                : new DeletionVector(
                        fields.text("storageType"),
                        fields.text("pathOrInlineDv"),
                        fields.optionalNumber("offset"),
                        (int) Math.min(Integer.MAX_VALUE, fields.number("sizeInBytes")),
                        fields.number("cardinality"));
    }

    /** A vector that is kept in the log. */
    public static DeletionVector inline(RowBitmap rows) {
        byte[] bytes = rows.toBytes();
        return new DeletionVector("i", Z85.encode(bytes), null, bytes.length, rows.cardinality());
    }

    /** A vector in the file {@link #fileName} of the table's folder. */
    public static DeletionVector inFile(UUID file, long offset, int sizeInBytes, long cardinality) {
        ByteBuffer id =
                ByteBuffer.allocate(16).putLong(file.getMostSignificantBits()).putLong(file.getLeastSignificantBits());
        return new DeletionVector("u", Z85.encode(id.array()), offset, sizeInBytes, cardinality);
    }

    public static String fileName(UUID file) {
        return "deletion_vector_" + file + ".bin";
    }

    JsonObject fields() {
        return JsonObject.of(
                "storageType", storageType,
                "pathOrInlineDv", pathOrInlineDv,
                "offset", offset,
                "sizeInBytes", (long) sizeInBytes,
                "cardinality", cardinality);
    }

    public String uniqueId() {
        return storageType + pathOrInlineDv + (offset == null ? "" : "@" + offset);
    }

    /** The file that holds it, or null if the log does. */
    public @Nullable Path file(Path table) {
        int prefix = pathOrInlineDv.length() - UUID_CHARACTERS;
        try {
            if (storageType.equals("i")) {
                return null;
            } else if (storageType.equals("p")) {
                return LogPaths.resolve(table, pathOrInlineDv);
            } else if (!storageType.equals("u") || prefix < 0) {
                throw new IllegalArgumentException("its place is unknown");
            }
            ByteBuffer id = ByteBuffer.wrap(Z85.decode(pathOrInlineDv.substring(prefix)));
            return table.resolve(pathOrInlineDv.substring(0, prefix))
                    .resolve(fileName(new UUID(id.getLong(), id.getLong())));
        } catch (IllegalArgumentException e) {
            throw damaged(table, e);
        }
    }

    /** Reads the positions, and checks them against their checksum and their count. */
    public RowBitmap load(Path table, FileAccess access) {
        Path file = file(table);
        if (file != null) {
            access.check(file);
        }
        try {
            RowBitmap rows = RowBitmap.fromBytes(file == null ? Z85.decode(pathOrInlineDv) : read(DataFile.of(file)));
            if (rows.cardinality() != cardinality) {
                throw new IllegalArgumentException(
                        "it has " + rows.cardinality() + " rows, and the log says " + cardinality);
            }
            return rows;
        } catch (IllegalArgumentException e) {
            throw damaged(file == null ? table : file, e);
        }
    }

    private byte[] read(DataFile file) {
        long start = offset == null ? 1 : offset;
        if (start < 0
                || sizeInBytes < 0
                || sizeInBytes > Integer.MAX_VALUE - 16
                || start > file.size() - sizeInBytes - 8) {
            throw new IllegalArgumentException("the file is cut short");
        }
        ByteBuffer framed = ByteBuffer.allocate(sizeInBytes + 8);
        file.read(start, framed.array(), 0, framed.capacity());
        CRC32 checksum = new CRC32();
        checksum.update(framed.array(), 4, sizeInBytes);
        if (framed.getInt(0) != sizeInBytes || framed.getInt(4 + sizeInBytes) != (int) checksum.getValue()) {
            throw new IllegalArgumentException("its size or its checksum is wrong");
        }
        return Arrays.copyOfRange(framed.array(), 4, 4 + sizeInBytes);
    }

    private static SinterException damaged(Path place, IllegalArgumentException cause) {
        return new SinterException(
                "58030", "A deletion vector in " + place + " is damaged: " + cause.getMessage(), cause);
    }
}
