/** The functions that make, read, change and describe variants. */
@NullMarked
package dev.sinter.function.variant;

import org.jspecify.annotations.NullMarked;
