/** Decodes, types and writes JSON values, for the functions and for files. */
@NullMarked
package dev.sinter.serde.json;

import org.jspecify.annotations.NullMarked;
