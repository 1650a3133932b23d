/**
 * Writes a query's rows as one file or as a folder of part files: the save modes, partition folders, and what
 * may be replaced.
 */
@NullMarked
package dev.sinter.files.write;

import org.jspecify.annotations.NullMarked;
