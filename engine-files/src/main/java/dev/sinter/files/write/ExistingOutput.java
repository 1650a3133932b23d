package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.TableFormats;
import dev.sinter.files.access.WriteArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What lies at a write's target already, checked for whether the write may join or replace it. */
final class ExistingOutput {
    static final String LOSSY_HINT = ". To have it deleted, as Spark does, set lossy_writes to true";

    private static final Pattern PART = Pattern.compile("part-(?:[rm]-)?([0-9]{5,})(?:[-_.].*)");
    private static final Pattern MARKER = Pattern.compile(
            "_SUCCESS|_(common_)?metadata|_(committed|started)_\\w+|\\.(part-.*|_SUCCESS|_(common_)?metadata)\\.crc"
                    + "|\\.DS_Store|\\.(git)?keep");

    /** The folders that hold data files, named from the target down. */
    final Set<String> folders = new TreeSet<>();

    /** A number after those of all part files, so that appended rows are read last. */
    long nextPart;

    private final Path target;
    private final String format;
    private final boolean replacing;

    /** Whether nothing that is there will stay. */
    private final boolean whole;

    /** Whether files may go that no job wrote. Tables with a log and links still may not. */
    private final boolean discards;

    ExistingOutput(Path target, Output output, boolean replacing, boolean whole) throws IOException {
        this.target = target;
        this.format = output.name();
        this.whole = whole;
        this.discards = whole && output.isLossy();
        this.replacing = replacing;
        if (Disk.isFolder(target)) {
            visit(target, "");
        }
    }

    private void visit(Path folder, String place) throws IOException {
        List<Path> entries = Disk.entries(folder);
        entries.forEach(TableFormats::checkEntry);
        for (Path entry : entries) {
            String name = Disk.name(entry);
            String below = place.isEmpty() ? name : place + "/" + name;
            boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
            if (discards && Disk.isFile(entry)) {
                continue;
            }
            if (discards && Disk.isFolder(entry) && !WriteArea.isArea(name)) {
                visit(entry, below);
            } else if (Disk.isFolder(entry) && !hidden && name.indexOf('=') > 0) {
                visit(entry, below);
            } else if (Disk.isFile(entry) && !hidden) {
                visitFile(name, place, below);
            } else if (!hidden || (replacing && !isMarker(entry, name))) {
                throw foreign(below);
            }
        }
    }

    private static boolean isMarker(Path entry, String name) {
        return Disk.isFile(entry) ? MARKER.matcher(name).matches() : WriteArea.isArea(name);
    }

    private void visitFile(String name, String place, String below) {
        Matcher part = PART.matcher(name);
        String found = Output.formatOf(name);
        if (format.equals("hivetext") && !name.contains(".orc") && !name.contains(".avro")) {
            // Hive's own files have no ending, and those that it is given may have any that suits text.
            found = found == null || (!replacing && (found.equals("csv") || found.equals("text"))) ? format : found;
        }
        boolean fits = replacing
                ? part.matches() && (format.equals(found) || (whole && found != null))
                : format.equals(found)
                        || (found == null && format.equals("csv") && !name.contains(".orc") && !name.contains(".avro"));
        if (!fits) {
            throw foreign(below);
        }
        if (part.matches()) {
            nextPart = Math.max(nextPart, PartFiles.partNumber(part.group(1)) + 1);
        }
        folders.add(place);
    }

    /** Refuses to mix two layouts, which no reader could take as one table. */
    void checkPartitionedBy(List<String> columns) {
        for (String folder : folders) {
            List<String> found = new ArrayList<>();
            for (String name : folder.isEmpty() ? new String[0] : folder.split("/", -1)) {
                found.add(PartitionFolders.unescape(name.substring(0, name.indexOf('='))));
            }
            if (!String.join("/", found).equalsIgnoreCase(String.join("/", columns))) {
                throw new SinterException(
                        "42K04",
                        "Cannot add to " + target + ": it is " + layout(found) + ", and the new rows are "
                                + layout(columns));
            }
        }
    }

    private static String layout(List<String> columns) {
        return columns.isEmpty() ? "not partitioned" : "partitioned by " + String.join(", ", columns);
    }

    private SinterException foreign(String name) {
        return new SinterException(
                "42K04",
                replacing
                        ? "Cannot overwrite " + target + ": it holds " + name + ", which is not " + format
                                + " output. Choose another folder, or delete this one yourself"
                                + (whole ? LOSSY_HINT : "")
                        : "Cannot append to " + target + ": it holds " + name + ", which is not a " + format + " file");
    }
}
