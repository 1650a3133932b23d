package dev.sinter.files.parquet.write;

import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.FileWriterFormat;
import dev.sinter.types.Schema;
import java.util.List;

/** Parquet as a format to write. */
public final class ParquetWriterFormat implements FileWriterFormat {
    private final WriteOptions options;
    private final List<Integer> fieldIds;

    /** Takes the options that it knows, and refuses any that are left. */
    public ParquetWriterFormat(FileOptions options) {
        this(WriteOptions.of(options), List.of());
        // A table's options serve its reads too.
        options.text("truncateNanos", "");
        options.refuseOthers(List.of());
    }

    private ParquetWriterFormat(WriteOptions options, List<Integer> fieldIds) {
        this.options = options;
        this.fieldIds = fieldIds;
    }

    /** This format with an id for each column and each field of a struct, which comes before those within it. */
    public ParquetWriterFormat withFieldIds(List<Integer> ids) {
        return new ParquetWriterFormat(options, List.copyOf(ids));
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
        return new ParquetEncoding(schema, options, fieldIds);
    }
}
