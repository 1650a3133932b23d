/** Numbers and other values as text by a format, and text as numbers. */
@NullMarked
package dev.sinter.function.format;

import org.jspecify.annotations.NullMarked;
