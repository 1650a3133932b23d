/**
 * Reads and writes JSON files: objects in a row, or in an array. Jackson tokenizes; this package splits files
 * into ranges, and gives the inference and the decoder of {@code serde.json} the policy for files.
 */
@NullMarked
package dev.sinter.files.json;

import org.jspecify.annotations.NullMarked;
