/** The operators for window functions, and for the first rows of each partition. */
@NullMarked
package dev.sinter.physical.window;

import org.jspecify.annotations.NullMarked;
