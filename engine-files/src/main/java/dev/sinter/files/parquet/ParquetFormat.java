package dev.sinter.files.parquet;

import dev.sinter.context.QueryContext;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.ReadOptions;
import dev.sinter.files.parquet.column.ReadOptions.Rebase;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.scan.ParquetScan;
import dev.sinter.files.parquet.write.ParquetWriterFormat;
import dev.sinter.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files. */
public final class ParquetFormat implements FileFormat {
    private final ReadOptions readOptions;

    /** The file last looked at, so that a table of one file parses its footer once and not for each query. */
    private volatile @Nullable FileColumns last;

    public ParquetFormat(FormatRequest request) {
        FileOptions options = request.options();
        readOptions = new ReadOptions(
                request.zone(),
                rebase(options, "datetimeRebaseMode"),
                rebase(options, "int96RebaseMode"),
                options.flag("truncateNanos", false));
        // A table's options serve its writes too, and each chunk names its own codec.
        ParquetWriterFormat.skipOptions(options);
        options.refuseOthers(List.of());
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return columns(file).schema();
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return new ParquetScan(columns(file), table);
    }

    private FileColumns columns(DataFile file) {
        FileColumns columns = last;
        if (columns == null || !columns.footer().file().equals(file)) {
            columns = new FileColumns(Footer.read(file), readOptions);
            last = columns;
        }
        return columns;
    }

    private static Rebase rebase(FileOptions options, String name) {
        String value = options.text(name, Rebase.AUTO.name());
        for (Rebase mode : Rebase.values()) {
            if (mode.name().equalsIgnoreCase(value)) {
                return mode;
            }
        }
        throw FileOptions.invalid(name, "must be AUTO, CORRECTED, LEGACY or EXCEPTION, not '" + value + "'");
    }
}
