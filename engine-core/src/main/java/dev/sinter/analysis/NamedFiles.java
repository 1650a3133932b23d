package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.context.Settings;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that one statement names by their paths. Each is opened once, so all its mentions see the same rows. */
final class NamedFiles {
    private record Key(@Nullable String format, String path, Map<String, String> options) {}

    private final FileOpener opener;
    private final Settings reader;
    private final Map<Key, Table> opened = new HashMap<>();
    private final ColumnUses uses;
    private int mentions;
    private boolean missedMetadata;
    private boolean showsMetadata;
    private boolean readsTableInMemory;

    NamedFiles(FileOpener opener, Settings reader) {
        this.reader = reader;
        this.opener = opener;
        uses = new ColumnUses(opener);
    }

    /** Whether a name has the form {@code format.`path`}. */
    static boolean isPath(List<String> name) {
        return UnresolvedFile.isPath(name);
    }

    Relation read(@Nullable String format, String path, Map<String, String> options) {
        return withMetadata(Relation.of(TableRelation.of(nameOf(path), open(format, path, options))));
    }

    Table open(@Nullable String format, String path, Map<String, String> options) {
        mentions++;
        uses.filesOpened();
        return opened.computeIfAbsent(new Key(format, path, options), key -> opener.open(format, path, options));
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/', path.length() - 2) + 1).replaceAll("\\p{Cc}", " ");
    }

    /** The settings by which tables decide what the statement may read. */
    Settings reader() {
        return reader;
    }

    void dependsOnOutside() {
        opener.noteOutside();
    }

    /** Notes a name that was not found, since it may be that of the files' hidden column. */
    void missed(List<String> name) {
        for (String part : name) {
            missedMetadata |= Columns.isMetadata(part);
        }
        if (readsTableInMemory && name.contains("_metadata")) {
            throw SinterException.unsupported(
                    "`_metadata` of a table in memory, which has no files; give the table a LOCATION");
        }
    }

    boolean missedMetadata() {
        return missedMetadata;
    }

    /** Prepares for a second analysis, which opens nothing again and shows the hidden column. */
    void showMetadata(NamedFiles first) {
        opened.putAll(first.opened);
        showsMetadata = true;
    }

    Relation withMetadata(Relation relation) {
        if (!showsMetadata) {
            return relation;
        }
        readsTableInMemory |= relation.plan() instanceof TableRelation table
                && table.followsName()
                && table.table().stored() != null;
        return FileMetadata.addTo(relation);
    }

    ColumnUses uses() {
        return uses;
    }

    /** How often {@link #read} has been called. */
    int mentions() {
        return mentions;
    }
}
