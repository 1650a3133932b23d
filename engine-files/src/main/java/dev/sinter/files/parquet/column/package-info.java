/**
 * Parquet's columns as SQL values: which type a schema's node stands for, and readers that turn levels and
 * physical values into vectors of it.
 */
@NullMarked
package dev.sinter.files.parquet.column;

import org.jspecify.annotations.NullMarked;
