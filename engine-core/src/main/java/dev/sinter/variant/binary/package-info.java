/**
 * Variants in the binary encoding of Parquet's specification. The engine holds one as its metadata, which lists the keys
 * and tells its own length, followed by its value. Bytes from outside pass {@link dev.sinter.variant.binary.VariantCheck}
 * once, so that nothing else has to doubt them.
 */
@NullMarked
package dev.sinter.variant.binary;

import org.jspecify.annotations.NullMarked;
