/** Compression and decompression that the file formats share. */
@NullMarked
package dev.sinter.files.compression;

import org.jspecify.annotations.NullMarked;
