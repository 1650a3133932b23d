/**
 * Parquet's encodings, each decoded in bulk into a vector of the physical type. Every decoder checks its input
 * against the page's end.
 */
@NullMarked
package dev.sinter.files.parquet.decode;

import org.jspecify.annotations.NullMarked;
