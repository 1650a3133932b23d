package dev.sinter.files.parquet.write;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.types.Schema;
import java.util.List;

/** Parquet as a format to write. */
public final class ParquetWriterFormat implements FileWriterFormat {
    private final WriteOptions options;

    /** Takes the options that it knows, and refuses any that are left. */
    public ParquetWriterFormat(FileOptions options) {
        this.options = WriteOptions.of(options);
        // A table's options serve its reads too.
        options.text("truncateNanos", "");
        options.refuseOthers(List.of());
    }

    /** Takes the options that only matter to a write, so that a table which has them can be read. */
    public static void skipOptions(FileOptions options) {
        for (String name : WriteOptions.NAMES) {
            options.text(name, "");
        }
    }

    @Override
    public String extension() {
        return switch (options.codec()) {
            case UNCOMPRESSED -> ".parquet";
            case SNAPPY -> ".snappy.parquet";
            case GZIP -> ".gz.parquet";
            case ZSTD -> ".zstd.parquet";
            case LZ4 -> ".lz4hadoop.parquet";
            case LZ4_RAW -> ".lz4raw.parquet";
        };
    }

    @Override
    public void check(Schema schema) {
        FileSchema.check(schema);
    }

    @Override
    public FileEncoding encoding(Schema schema) {
        return new ParquetEncoding(schema, options);
    }
}
