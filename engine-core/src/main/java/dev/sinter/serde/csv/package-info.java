/** Splits, types and writes the fields of CSV, for the functions and for files. */
@NullMarked
package dev.sinter.serde.csv;

import org.jspecify.annotations.NullMarked;
