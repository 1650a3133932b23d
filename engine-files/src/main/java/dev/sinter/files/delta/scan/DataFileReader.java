package dev.sinter.files.delta.scan;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.PaddedScan;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeletionVector;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.LogPaths;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.format.FileFormats;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatProvider;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.format.RowMask;
import dev.sinter.files.parquet.ParquetFormat;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.StoredField;
import dev.sinter.files.parquet.scan.ParquetScan;
import dev.sinter.files.parquet.scan.RowPositions;
import dev.sinter.types.Schema;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the data files of one table for one query. */
final class DataFileReader {
    final Path root;
    final TableMetadata metadata;
    final Schema columns;
    private final FileAccess access;
    private final ParquetFormat parquet;
    private final @Nullable StoredField mapping;

    DataFileReader(Path root, TableMetadata metadata, FileAccess access, Settings settings) {
        this.root = root;
        this.metadata = metadata;
        this.access = access;
        columns = metadata.columns();
        FormatProvider provider = FileFormats.named("parquet", "reading");
        Map<String, String> options = new HashMap<>();
        provider.readSettings()
                .forEach((option, setting) -> options.compute(
                        option, (same, none) -> settings.dialect().chosen(setting)));
        parquet = (ParquetFormat)
                provider.reader(new FormatRequest(new FileOptions(options), settings.timeZone(), false, true));
        mapping = switch (metadata.columnMapping()) {
            case "none" -> null;
            case "name", "id" -> stored("", "", -1, metadata.schema());
            default ->
                throw SinterException.unsupported("the column mapping `" + metadata.columnMapping() + "` of " + root);
        };
    }

    private StoredField stored(String name, String storedName, int id, DeltaType type) {
        List<StoredField> parts = new ArrayList<>();
        if (type instanceof DeltaType.Struct struct) {
            boolean byId = metadata.columnMapping().equals("id");
            for (DeltaField field : struct.fields()) {
                parts.add(stored(field.name(), metadata.physicalName(field), byId ? field.id() : -1, field.type()));
            }
        } else if (type instanceof DeltaType.ListOf list) {
            parts.add(stored("element", "", -1, list.element()));
        } else if (type instanceof DeltaType.MapOf map) {
            parts.add(stored("key", "", -1, map.key()));
            parts.add(stored("value", "", -1, map.value()));
        }
        return new StoredField(name, storedName, id, type instanceof DeltaType.Struct, parts);
    }

    /** A file as the log describes it, whose time need not be that on the disk. */
    DataFile describe(AddFile file) {
        return new DataFile(
                LogPaths.resolve(root, file.path()), file.size(), FileTime.fromMillis(file.modificationTime()));
    }

    /** Reads nothing yet. {@code idOrdinal} is the column that is to have the rows' ids, or -1. */
    FileScan open(ScannedFile file, int idOrdinal) {
        DataFile logged = describe(file.file());
        return PaddedScan.of(
                new ParquetScan(logged, () -> columnsOf(logged), columns, new Positions(file, idOrdinal)), columns);
    }

    private FileColumns columnsOf(DataFile logged) {
        access.check(logged.path());
        if (!Files.exists(logged.path())) {
            throw new SinterException(
                    "58030",
                    "The file " + logged.path() + " of the Delta table " + root
                            + " is missing. VACUUM deletes the files of old versions");
        }
        FileColumns found = parquet.columns(DataFile.of(logged.path()));
        return mapping == null ? found : found.named(mapping);
    }

    private final class Positions implements RowPositions {
        private final ScannedFile file;
        private final int idOrdinal;

        /** The workers of one file share it, and a scan of thousands does not keep them all. */
        private WeakReference<@Nullable RowMask> loaded = new WeakReference<>(null);

        Positions(ScannedFile file, int idOrdinal) {
            this.file = file;
            this.idOrdinal = idOrdinal;
        }

        @Override
        public synchronized @Nullable RowMask deleted() {
            RowMask rows = file.deleted() != null ? file.deleted() : loaded.get();
            DeletionVector vector = file.file().deletionVector();
            if (rows == null && vector != null) {
                rows = vector.load(root, access);
                loaded = new WeakReference<>(rows);
            }
            return rows == null || rows.cardinality() == 0 ? null : rows;
        }

        @Override
        public long firstAt(int ordinal) {
            return ordinal == idOrdinal ? file.firstId() : 0;
        }
    }
}
