/**
 * Decodes, types and writes JSON values, for the functions and for files. The quick classes take ordinary JSON straight
 * from and to bytes, and decline the rest, which goes through Jackson.
 */
@NullMarked
package dev.sinter.serde.json;

import org.jspecify.annotations.NullMarked;
