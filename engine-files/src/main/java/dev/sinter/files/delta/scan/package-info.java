/** Reads the data files of a Delta Lake table, and skips those that partition values and statistics rule out. */
@NullMarked
package dev.sinter.files.delta.scan;

import org.jspecify.annotations.NullMarked;
