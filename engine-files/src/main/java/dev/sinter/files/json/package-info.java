/**
 * Reads and writes JSON files: objects in a row, or in an array. This package splits files into ranges, guesses
 * and surveys their types, and gives the inference and the decoders of {@code serde.json} the policy for files.
 */
@NullMarked
package dev.sinter.files.json;

import org.jspecify.annotations.NullMarked;
