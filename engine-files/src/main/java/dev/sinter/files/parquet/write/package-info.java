/**
 * Writes Parquet files straight from vectors: nested values are split into levels and leaves, leaves into pages,
 * and pages into row groups.
 */
@NullMarked
package dev.sinter.files.parquet.write;

import org.jspecify.annotations.NullMarked;
