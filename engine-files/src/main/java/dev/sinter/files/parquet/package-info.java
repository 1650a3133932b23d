/** Parquet files as tables. The subpackages go from the footer through pages and their encodings to columns. */
@NullMarked
package dev.sinter.files.parquet;

import org.jspecify.annotations.NullMarked;
