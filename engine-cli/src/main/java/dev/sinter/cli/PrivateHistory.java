package dev.sinter.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;
import org.jspecify.annotations.Nullable;

/** History in a file that only its owner can read. A statement that may hold a secret lasts only for the session. */
final class PrivateHistory extends DefaultHistory {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");
    private static final Pattern SECRET = Pattern.compile("(?i)password|passwd|pwd|secret|token|credential"
            + "|(?:api|access|private)[._]?key|aes_(?:en|de)crypt|//[^/:@\\s]*:[^\\s@]+@|jdbc:oracle:\\w+:[^/@\\s]+/");

    /** The file that the environment asks for, or null for none. */
    static @Nullable Path locate(Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String file = environment.getOrDefault("SINTER_HISTORY", home + "/.sinter_history");
        try {
            return file.isEmpty() ? null : Path.of(file);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Creates the file or takes it from other readers, and says whether history can be kept there. */
    static boolean prepare(Path file) {
        try {
            if (!Files.exists(file)) {
                Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            }
            if (!Files.isRegularFile(file)) {
                return false;
            }
            Files.setPosixFilePermissions(file, OWNER_ONLY);
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    @Override
    public boolean isPersistable(Entry entry) {
        return !SECRET.matcher(entry.line()).find();
    }

    @Override
    public void load() {
        try {
            super.load();
        } catch (IOException | RuntimeException e) {
            // A damaged history is no reason to refuse work, or to print a stack trace.
        }
    }

    @Override
    public void save() {
        try {
            super.save();
        } catch (IOException | RuntimeException e) {
            // Nor is a full disk.
        }
    }
}
