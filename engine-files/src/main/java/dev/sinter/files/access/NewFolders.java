package dev.sinter.files.access;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code key=value} folders of one write. Where the file system does not tell two values apart, as {@code k=us} and
 * {@code k=US}, the later is escaped until it does: {@code k=%55S}, which Spark and Hive read as {@code US} too.
 */
final class NewFolders {
    private static final Pattern FIRST_PLAIN = Pattern.compile("([^=]*=(?:%[0-9A-F]{2})*+)(.)(.*)", Pattern.DOTALL);

    private final Path root;
    private final Disk disk;
    private final Map<String, String> spellings = new HashMap<>();

    NewFolders(Path root, Disk disk) {
        this.root = root;
        this.disk = disk;
    }

    /** Makes the folders above a file, and gives the file's name as those are spelled. */
    synchronized String placeFor(String name) throws IOException {
        int slash = name.lastIndexOf('/');
        String folder = create(name.substring(0, Math.max(0, slash)));
        return (folder.isEmpty() ? "" : folder + "/") + name.substring(slash + 1);
    }

    synchronized Collection<String> created() {
        return Set.copyOf(spellings.values());
    }

    private String create(String name) throws IOException {
        String spelled = spellings.get(name);
        if (spelled != null) {
            return spelled;
        }
        spelled = name.isEmpty() ? name : placeFor(name);
        while (!spellings.containsKey(name)) {
            try {
                disk.createFolder(root.resolve(spelled));
                spellings.put(name, spelled);
            } catch (FileAlreadyExistsException e) {
                int start = spelled.lastIndexOf('/') + 1;
                spelled = spelled.substring(0, start) + respelled(spelled.substring(start));
            }
        }
        return spelled;
    }

    /** Spells anew each folder that would otherwise join one of another value in the target. */
    void keepApartFrom(Path target) throws IOException {
        keepApart(root, target);
    }

    private void keepApart(Path fresh, Path old) throws IOException {
        if (!Disk.isFolder(fresh) || !Disk.isFolder(old)) {
            return;
        }
        Set<String> taken = new HashSet<>();
        Disk.entries(old).forEach(entry -> taken.add(Disk.name(entry)));
        for (Path entry : Disk.entries(fresh)) {
            String name = Disk.name(entry);
            while (Disk.isFolder(entry) && !taken.contains(name) && Disk.exists(old.resolve(name))) {
                do {
                    name = respelled(name);
                } while (Disk.exists(fresh.resolve(name)));
            }
            if (!name.equals(Disk.name(entry))) {
                disk.move(entry, fresh.resolve(name));
                Disk.force(fresh);
            }
            keepApart(fresh.resolve(name), old.resolve(name));
        }
    }

    /** The same value with one more character escaped. NULL has only one spelling. */
    private static String respelled(String name) throws IOException {
        Matcher plain = FIRST_PLAIN.matcher(name);
        if (!plain.matches() || name.endsWith("=__HIVE_DEFAULT_PARTITION__")) {
            throw new IOException("the file system does not tell the folder " + name + " from another");
        }
        byte[] character = plain.group(2).getBytes(StandardCharsets.UTF_8);
        return plain.group(1) + HexFormat.of().withPrefix("%").withUpperCase().formatHex(character) + plain.group(3);
    }
}
