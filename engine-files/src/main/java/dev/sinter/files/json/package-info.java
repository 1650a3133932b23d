/**
 * Reads and writes JSON files: objects in a row, or in an array. Jackson tokenizes; this package splits files
 * into ranges, infers their schema, and fills vectors.
 */
@NullMarked
package dev.sinter.files.json;

import org.jspecify.annotations.NullMarked;
