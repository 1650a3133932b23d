/** Window functions, computed a vector at a time over rows that are sorted by their window's keys. */
@NullMarked
package dev.sinter.runtime.window;

import org.jspecify.annotations.NullMarked;
