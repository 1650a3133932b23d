/** Rows on disk, for the operators whose data outgrows the memory budget. */
@NullMarked
package dev.sinter.spill;

import org.jspecify.annotations.NullMarked;
