/**
 * One column of one row group, in each of its stored forms, with the loops that decode and test it in place. All
 * queries share these loops, so they are already compiled when a new query starts.
 */
@NullMarked
package dev.sinter.storage.chunk;

import org.jspecify.annotations.NullMarked;
