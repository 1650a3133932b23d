package dev.sinter.files.access;

import dev.sinter.SinterException;
import dev.sinter.context.Restrictions;
import dev.sinter.context.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which paths a session may read, list and write. It follows a path name by name, as the system would, and
 * refuses at the first step off the allowed folders and the way to them, before it looks there. So no outcome depends on
 * what lies outside, not even that of {@code /other/x/../../allowed/file}.
 */
public final class FileAccess {
    /** The SQLSTATE of a refusal. */
    public static final String REFUSED = "42501";

    /** Allows every path. */
    public static final FileAccess ALL = new FileAccess(null);

    /** More than any system follows. */
    private static final int MAX_LINKS = 64;

    /** Less than any Unix system takes. */
    private static final int MAX_PATH_BYTES = 1000;

    private final @Nullable List<Path> folders;
    private final List<Path> realFolders = new ArrayList<>();

    /** The folders and links that lead to the allowed folders, and to where relative paths begin. */
    private final Set<Path> approaches = new HashSet<>();

    private FileAccess(@Nullable List<Path> folders) {
        this.folders = folders;
        if (folders == null || folders.isEmpty()) {
            return;
        }
        Predicate<Path> noting = step -> {
            approaches.add(step);
            return true;
        };
        follow(Path.of(""), noting);
        for (Path folder : folders) {
            Path real = follow(folder, noting);
            if (real != null) {
                realFolders.add(real);
            }
        }
    }

    /** What a session with these settings may do. */
    public static FileAccess of(Settings settings) {
        List<Path> folders = settings.restrictions().folders();
        return folders == null ? ALL : new FileAccess(folders);
    }

    /** Refuses a path unless it lies in an allowed folder, whether or not anything is there. */
    public void check(Path path) {
        if (!allows(path)) {
            throw refusal("the path");
        }
    }

    boolean allows(Path path) {
        if (folders == null) {
            return true;
        }
        Path real = reach(path);
        return real != null && isInside(real);
    }

    /** As {@link #check}, for a path that is only passed through, and so may also be on the way to a folder. */
    void checkPassage(Path path) {
        if (folders != null && reach(path) == null) {
            throw refusal("the path");
        }
    }

    /** As {@link #check}, and quicker, for an entry of a folder that is allowed. */
    void checkEntry(Path entry) {
        if (folders != null && Files.isSymbolicLink(entry) && !allows(entry)) {
            throw refusal("the link " + entry);
        }
    }

    private @Nullable Path reach(Path path) {
        return Disk.isLocal(path) ? follow(path, step -> isInside(step) || approaches.contains(step)) : null;
    }

    private boolean isInside(Path real) {
        for (Path folder : realFolders) {
            if (real.startsWith(folder)) {
                return true;
            }
        }
        return false;
    }

    /** Where a path leads, with dangling links followed too. Null if a step may not be taken, or links form a loop. */
    private static @Nullable Path follow(Path path, Predicate<Path> mayStep) {
        Deque<Path> names = new ArrayDeque<>();
        Path absolute = path.toAbsolutePath();
        Path place = Objects.requireNonNull(absolute.getRoot());
        absolute.forEach(names::add);
        int links = 0;
        while (!names.isEmpty()) {
            Path name = names.pop();
            if (name.toString().equals("..")) {
                place = Objects.requireNonNullElse(place.getParent(), place);
            } else if (!name.toString().equals(".")) {
                Path next = place.resolve(name);
                // The system tells nothing about a path that is too long, yet would reach it through a link.
                if (next.toString().getBytes(StandardCharsets.UTF_8).length > MAX_PATH_BYTES || !mayStep.test(next)) {
                    return null;
                }
                try {
                    if (!Files.isSymbolicLink(next)) {
                        // A junction of Windows is no symbolic link, and some systems ignore the case of a name.
                        place = Files.exists(next) ? next.toRealPath() : next;
                        continue;
                    }
                    Path linked = Files.readSymbolicLink(next);
                    place = Objects.requireNonNullElse(linked.getRoot(), place);
                    for (int i = linked.getNameCount() - 1; i >= 0; i--) {
                        names.push(linked.getName(i));
                    }
                } catch (IOException e) {
                    return null;
                }
                if (++links > MAX_LINKS) {
                    return null;
                }
            }
        }
        return place;
    }

    /** It does not name the path, whose absolute form could tell the working directory. */
    private SinterException refusal(String what) {
        return new SinterException(
                REFUSED,
                folders == null || folders.isEmpty()
                        ? "File access is denied: file_access is none"
                        : "File access is denied: " + what + " leads outside the folders that file_access allows ("
                                + Restrictions.text(folders) + ")");
    }
}
