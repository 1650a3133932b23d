package dev.sinter;

/** What {@link DataFrameWriter} does if its path or table exists. */
public enum SaveMode {
    /** Adds the rows. */
    Append,
    /** Replaces the rows. */
    Overwrite,
    /** Fails. This is the default. */
    ErrorIfExists,
    /** Does nothing. */
    Ignore
}
