package dev.sinter.context;

import dev.sinter.SinterException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a session may not do. While it runs, these only grow stricter.
 *
 * @param folders the absolute paths of the only folders whose files may be read and written, or null for any file
 * @param locked whether no setting may change
 */
public record Restrictions(@Nullable List<Path> folders, boolean locked) {
    /** The key of {@link #folders}. */
    public static final String FILE_ACCESS = "file_access";

    /** The key of {@link #locked}. */
    public static final String LOCK_SETTINGS = "lock_settings";

    static final Restrictions NONE = new Restrictions(null, false);

    /** The value of {@code file_access} that allows just these folders. */
    public static String text(List<Path> folders) {
        StringJoiner text = new StringJoiner(",").setEmptyValue("none");
        for (Path folder : folders) {
            String name = folder.toAbsolutePath().toString();
            if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
                throw SinterException.unsupported("allowing a folder of another file system than the default one");
            }
            // White space around a name is dropped when the text is read.
            text.add(name.replace(",", ",,") + (name.equals(name.strip()) ? "" : "/"));
        }
        return text.toString();
    }

    /** Refuses a running session's change of a setting, or with a null value its reset, or with no key that of all. */
    public void checkChange(@Nullable String key, @Nullable String value) {
        if (locked) {
            throw new SinterException("42501", "The settings are locked, and cannot be changed");
        }
        Setting setting = key == null || folders == null ? null : Setting.find(key);
        if (setting == Setting.TEMP_DIRECTORY) {
            throw new SinterException("42501", "temp_directory cannot be changed while file access is restricted");
        }
        if (setting == Setting.FILE_ACCESS) {
            List<Path> wanted = value == null ? null : folders(value.strip());
            if (wanted == null || !(wanted.isEmpty() || wanted.equals(folders))) {
                throw new SinterException("42501", "File access is restricted, and can only be changed to none");
            }
        }
    }

    /** Whether anything is forbidden. */
    public boolean any() {
        return folders != null || locked;
    }

    /** These restrictions and others together. Where both name folders, only those that both name are left. */
    public Restrictions and(Restrictions other) {
        List<Path> theirs = other.folders;
        List<Path> both = folders == null
                ? theirs
                : theirs == null
                        ? folders
                        : folders.stream().filter(theirs::contains).toList();
        return new Restrictions(both, locked || other.locked);
    }

    Restrictions with(Setting changed, SettingValue value) {
        return new Restrictions(
                changed == Setting.FILE_ACCESS ? folders(value.text()) : folders,
                changed == Setting.LOCK_SETTINGS ? value.flag() : locked);
    }

    String foldersText() {
        return folders == null ? "all" : text(folders);
    }

    private static @Nullable List<Path> folders(String text) {
        if (text.equalsIgnoreCase("all")) {
            return null;
        }
        if (text.equalsIgnoreCase("none")) {
            return List.of();
        }
        List<Path> folders = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int i = 0; i <= text.length(); i++) {
            if (text.startsWith(",,", i)) {
                name.append(text.charAt(i++));
            } else if (i < text.length() && text.charAt(i) != ',') {
                name.append(text.charAt(i));
            } else {
                folders.add(folder(name.toString().strip(), text));
                name.setLength(0);
            }
        }
        return List.copyOf(folders);
    }

    private static Path folder(String name, String text) {
        String refusal = "'" + text + "' is not a value for file_access, which takes all, none, or the plain paths of"
                + " folders with commas between them";
        if (name.isEmpty() || name.contains("://") || name.startsWith("file:")) {
            throw new SinterException("22023", refusal);
        }
        try {
            return Path.of(name).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new SinterException("22023", refusal, e);
        }
    }
}
