/**
 * Reads CSV in parallel: a file is cut into ranges of bytes, a range into records and fields, and the fields
 * that a query needs are parsed straight into vectors. What {@code from_csv} shares with this is in {@code serde.csv}.
 */
@NullMarked
package dev.sinter.files.csv;

import org.jspecify.annotations.NullMarked;
