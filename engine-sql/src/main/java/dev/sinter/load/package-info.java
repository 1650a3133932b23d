/** Rows from outside the engine: an application's values and arrays, and other databases' result sets. */
@NullMarked
package dev.sinter.load;

import org.jspecify.annotations.NullMarked;
