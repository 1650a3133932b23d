/** Arrow's IPC streams, written from and read into the engine's vectors. */
@NullMarked
package dev.sinter.connect.arrow;

import org.jspecify.annotations.NullMarked;
