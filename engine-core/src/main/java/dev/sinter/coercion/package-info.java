/** Which types meet in which: the common type of operands, and the widenings that lose nothing. */
@NullMarked
package dev.sinter.coercion;

import org.jspecify.annotations.NullMarked;
