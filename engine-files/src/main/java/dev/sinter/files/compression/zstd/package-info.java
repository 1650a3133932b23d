/**
 * Zstandard, as RFC 8878 defines it, from one array to another. A block is literals, which a Huffman code shortens, and
 * sequences that each say "take so many literals, then copy so many bytes from so far back", which FSE tables shorten.
 */
@NullMarked
package dev.sinter.files.compression.zstd;

import org.jspecify.annotations.NullMarked;
