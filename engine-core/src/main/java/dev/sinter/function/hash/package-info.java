/** Digests and checksums of bytes, and the hashes of values that Spark's results depend on. */
@NullMarked
package dev.sinter.function.hash;

import org.jspecify.annotations.NullMarked;
