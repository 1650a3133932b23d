/**
 * Scans row groups: skips those that filters rule out, tests the filters' columns first, and decodes the other
 * columns only for the rows that pass.
 */
@NullMarked
package dev.sinter.files.parquet.scan;

import org.jspecify.annotations.NullMarked;
