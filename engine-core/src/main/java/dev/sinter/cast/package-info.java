/** Conversions between types, text among them. */
@NullMarked
package dev.sinter.cast;

import org.jspecify.annotations.NullMarked;
