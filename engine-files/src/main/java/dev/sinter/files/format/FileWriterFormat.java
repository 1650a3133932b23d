package dev.sinter.files.format;

import dev.sinter.types.Schema;

/** How one format is written. An instance is made from a write's options, and shared by the write's threads. */
public interface FileWriterFormat {
    /** How a part file's name ends, with the leading dot: {@code .csv} or {@code .snappy.parquet}. */
    String extension();

    /** Refuses columns that the format cannot hold, before anything is written. */
    default void check(Schema schema) {}

    /** Starts one write. The caller compresses the blocks of text formats. */
    FileEncoding encoding(Schema schema);
}
