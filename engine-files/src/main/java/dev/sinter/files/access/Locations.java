package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Turns the text that names a file into a path. */
public final class Locations {
    private Locations() {}

    /** Whether a text is a URI of another file system than the default one, such as {@code s3a://bucket/key}. */
    public static boolean isForeign(String text) {
        int scheme = text.indexOf("://");
        return scheme > 1 && text.indexOf('/') > scheme && !text.regionMatches(true, 0, "file:", 0, 5);
    }

    /** As {@link #parse}, for a path to read, which may be a glob. */
    public static Path parseGlob(String text) {
        return parse(withWildcards(text, FileSystems.getDefault()));
    }

    /** A glob as a text that a file system takes for a path. */
    public static String withWildcards(String glob, FileSystem system) {
        // The question mark of a long path's prefix is no wildcard.
        int start = glob.startsWith("\\\\?\\") ? 4 : 0;
        return system.getSeparator().equals("\\")
                ? glob.substring(0, start) + Glob.disguised(glob.substring(start))
                : glob;
    }

    /** The text that a path or glob was made from. */
    public static String text(Path path) {
        return Glob.text(path);
    }

    /** The absolute path for a plain path or a {@code file:} URI. */
    public static Path parse(String text) {
        if (text.isEmpty()) {
            throw FileOptions.invalid("path", "is required");
        }
        try {
            if (text.regionMatches(true, 0, "file:", 0, 5)) {
                return fromUri(text);
            }
            if (isForeign(text)) {
                throw SinterException.unsupported("paths that begin with " + text.substring(0, text.indexOf("://") + 3)
                        + "; pass a java.nio.file.Path of a file system that reads them");
            }
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new SinterException("42616", "The option `path` is not a path: " + e.getReason(), e);
        }
    }

    /** Spark's users write such URIs unescaped and Java escapes them, so a name that exists as it stands wins. */
    private static Path fromUri(String uri) {
        String rest = uri.substring(5).replaceFirst("^//(?i:localhost)?(?=/)", "");
        if (rest.startsWith("//")) {
            throw SinterException.unsupported("a file: URI that names a host, as " + uri + " does");
        }
        rest = rest.replaceFirst("^/(?=[A-Za-z]:/)", "");
        Path literal = Path.of(rest).toAbsolutePath();
        // With "..", the choice of a spelling could tell whether some other folder exists.
        if (!("/" + rest + "/").replace('\\', '/').contains("/../") && Files.exists(literal)) {
            return literal;
        }
        try {
            return Path.of(URLDecoder.decode(rest.replace("+", "%2B"), StandardCharsets.UTF_8))
                    .toAbsolutePath();
        } catch (IllegalArgumentException notEscaped) {
            return literal;
        }
    }
}
