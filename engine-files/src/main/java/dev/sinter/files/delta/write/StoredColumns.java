package dev.sinter.files.delta.write;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.SchemaNode;
import java.nio.file.Path;
import java.util.List;

/** Tells the files that still hold the values of a column or field which their table has dropped. */
record StoredColumns(DeltaSnapshot snapshot, FileAccess access) {
    boolean hasDropped(AddFile file) {
        if (snapshot.metadata().columnMapping().equals("none")) {
            return false;
        }
        Path path = LogPaths.resolve(snapshot.root(), file.path());
        access.check(path);
        return hasDropped(
                Footer.read(DataFile.of(path)).root(), snapshot.metadata().schema());
    }

    /** A layout that is not the usual one counts as having some, since a rewrite too many does no harm. */
    private boolean hasDropped(SchemaNode node, DeltaType type) {
        if (type instanceof DeltaType.Struct struct) {
            return !node.children().stream()
                    .allMatch(child -> struct.fields().stream().anyMatch(field -> holdsOnly(child, field)));
        }
        List<DeltaType> parts = SchemaEdits.partsOf(type);
        List<SchemaNode> stored =
                node.children().size() == 1 ? node.children().get(0).children() : List.of();
        for (int i = 0; i < parts.size(); i++) {
            if (stored.size() != parts.size() || hasDropped(stored.get(i), parts.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean holdsOnly(SchemaNode node, DeltaField field) {
        return node.name().equalsIgnoreCase(snapshot.metadata().physicalName(field)) && !hasDropped(node, field.type());
    }
}
