package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.DiskFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.CommitInfo;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Puts commits into a log. A commit is written and forced under a hidden name, and then linked to its version's name,
 * which the system does in one step and only if that name is free.
 */
public final class LogWriter {
    /** The SQLSTATE of a commit that others can see, but that may not outlast a loss of power. Its files must stay. */
    public static final String UNCERTAIN = "40003";

    static final String FOLDER = "_delta_log";

    private LogWriter() {}

    /** Commits actions as a version, or gives false if there is such a version already. */
    public static boolean commit(Path table, long version, String operation, List<? extends LogAction> actions) {
        List<LogAction> all = new ArrayList<>();
        all.add(new CommitInfo(JsonObject.of(
                "timestamp",
                System.currentTimeMillis(),
                "operation",
                operation,
                "operationParameters",
                Map.of(),
                "readVersion",
                version == 0 ? null : version - 1,
                "isBlindAppend",
                false,
                "engineInfo",
                engine())));
        all.addAll(actions);
        return commit(table, version, all, FileAccess.ALL);
    }

    static String engine() {
        String version = LogWriter.class.getPackage().getImplementationVersion();
        return version == null ? "Sinter" : "Sinter/" + version;
    }

    /** A version as the names of the log's files begin. */
    static String padded(long version) {
        String digits = Long.toString(version);
        return "0".repeat(20 - digits.length()) + digits;
    }

    /** A name in the log's folder that no reader looks at. */
    static String hidden(String name) {
        return FOLDER + "/." + name + "." + UUID.randomUUID() + ".tmp";
    }

    static boolean commit(Path table, long version, List<LogAction> actions, FileAccess access) {
        LastingFiles place = new LastingFiles(table, access);
        String name = padded(version) + ".json";
        String draft = hidden(name);
        Path target = place.target().resolve(FOLDER).resolve(name);
        boolean visible = false;
        try {
            if (Disk.exists(target)) {
                return false;
            }
            try (DiskFile file = place.create(draft)) {
                OutputStream out = new BufferedOutputStream(file, 64 << 10);
                for (LogAction action : actions) {
                    out.write((action.json() + "\n").getBytes(StandardCharsets.UTF_8));
                }
                out.flush();
            }
            visible = putIfAbsent(place.target().resolve(draft), target);
            if (visible && version == 0) {
                place.forceFolders();
                // The table's folder may be as new as its log.
                Path parent = place.target().getParent();
                LastingFiles.forceFolder(parent == null ? place.target() : parent);
            } else if (visible) {
                LastingFiles.forceFolder(place.target().resolve(FOLDER));
            }
            return visible;
        } catch (IOException e) {
            throw visible ? uncertain(target, e) : Disk.failure(target, e);
        } finally {
            place.discard();
        }
    }

    private static boolean putIfAbsent(Path draft, Path target) throws IOException {
        try {
            try {
                Files.createLink(target, draft);
            } catch (UnsupportedOperationException e) {
                // The default file system's move would look first and then replace, so that two could both win.
                if (Disk.isLocal(target)) {
                    throw new IOException("its file system has no hard links, which a commit needs", e);
                }
                Files.move(draft, target);
            }
            return true;
        } catch (FileAlreadyExistsException e) {
            // A network's file system may repeat a request that has succeeded.
            return Files.isSameFile(draft, target);
        } catch (IOException e) {
            if (Files.notExists(target)) {
                throw e;
            }
            throw uncertain(target, e);
        }
    }

    private static SinterException uncertain(Path commit, IOException cause) {
        return new SinterException(
                UNCERTAIN,
                "The disk failed while " + commit + " was committed, so the commit may or may not last: "
                        + cause.getMessage(),
                cause);
    }
}
