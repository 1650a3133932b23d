package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.ListedFile;
import dev.sinter.files.compression.Gzip;
import dev.sinter.files.format.FileFormats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells the format of files from their extensions, or from their first bytes where those say nothing. */
final class FormatDetection {
    private static final int HEAD_BYTES = 512;

    private FormatDetection() {}

    static String of(List<ListedFile> files) {
        String format = null;
        DataFile first = null;
        for (ListedFile listed : files) {
            DataFile file = listed.file();
            String own = byName(file);
            if (own == null && file.size() == 0) {
                continue;
            }
            own = own == null ? byContent(file) : own;
            if (first == null) {
                first = file;
                format = own;
            } else if (!own.equals(format)) {
                throw new SinterException(
                        "42616",
                        first.path() + " is " + format + ", but " + file.path() + " is " + own
                                + ". Choose files with a glob or the option `pathGlobFilter`, or set `format`");
            }
        }
        return format == null ? "csv" : format;
    }

    private static @Nullable String byName(DataFile file) {
        String name = file.path().getFileName().toString().toLowerCase(Locale.ROOT);
        name = name.endsWith(".gz") ? name.substring(0, name.length() - 3) : name;
        String extension = name.indexOf('.') < 0 ? "" : name.substring(name.lastIndexOf('.') + 1);
        String known = FileFormats.ofExtension(extension, false);
        return known != null
                ? known
                : switch (extension) {
                    case "orc", "avro", "xls", "xlsx", "ods", "xml", "zip", "bz2", "xz", "zst", "pdf", "md", "html" ->
                        extension;
                    default -> null;
                };
    }

    private static String byContent(DataFile file) {
        byte[] head = new byte[(int) Math.min(HEAD_BYTES, file.size())];
        file.read(0, head, 0, head.length);
        if (head.length > 2 && Gzip.begins(head)) {
            try (InputStream in = Gzip.decompress(file.stream(), HEAD_BYTES)) {
                head = in.readNBytes(HEAD_BYTES);
            } catch (IOException e) {
                throw new SinterException("22000", "Cannot read " + file.path() + ": its gzip data is corrupt", e);
            }
        }
        String text = new String(head, StandardCharsets.ISO_8859_1);
        if (text.matches("(?s)PAR[1E][\\x00-\\x08\\x15\\x19].*")) {
            return "parquet";
        }
        if (text.startsWith("PK\3\4")) {
            return "zip";
        }
        // Dropping the zeros and a byte order mark makes ASCII of any Unicode encoding.
        String start = text.replace("\0", "").replaceFirst("^[\\xEF\\xBB\\xBF\\xFE\\xFF]*\\s*", "");
        return start.matches("(?s)(\\[\\s*)?\\{\\s*[\"}].*|\\[\\s*]\\s*") ? "json" : "csv";
    }
}
