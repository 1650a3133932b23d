package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths in a log, which are URIs: relative to the table's folder, or absolute. */
public final class LogPaths {
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
    private static final Pattern THIS_HOST = Pattern.compile("(?i)^file:(//(localhost)?(?=/))?(/(?=[a-z]:/))?");

    private LogPaths() {}

    /** The file that a log names. It may lie anywhere, so the caller checks that the session may read it. */
    public static Path resolve(Path table, String uri) {
        String path = uri;
        if (SCHEME.matcher(uri).lookingAt()) {
            path = THIS_HOST.matcher(uri).replaceFirst("");
            if (path.length() == uri.length() || path.startsWith("//")) {
                throw SinterException.unsupported(
                        "the file " + uri + " of the Delta table " + table + ", which is on another file system");
            }
        }
        try {
            return table.resolve(decode(path));
        } catch (InvalidPathException e) {
            throw new SinterException("58030", "The log of " + table + " names a file that cannot exist: " + uri, e);
        }
    }

    /** A relative path, whose names are separated by slashes, as a log spells it. */
    public static String encode(String relative) {
        StringBuilder uri = new StringBuilder();
        for (byte b : relative.getBytes(StandardCharsets.UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "/-_.=~".indexOf(b) >= 0)) {
                uri.append((char) b);
            } else {
                uri.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return uri.toString();
    }

    /** Writers escape different characters, so two spellings may name one file. */
    static String key(String uri, @Nullable DeletionVector deleted) {
        String path = decode(uri.startsWith("file:") ? THIS_HOST.matcher(uri).replaceFirst("") : uri);
        return deleted == null ? path : path + '\0' + deleted.uniqueId();
    }

    private static String decode(String uri) {
        try {
            return uri.indexOf('%') < 0 ? uri : URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return uri;
        }
    }
}
