/** Window functions and their frames. */
@NullMarked
package dev.sinter.window;

import org.jspecify.annotations.NullMarked;
