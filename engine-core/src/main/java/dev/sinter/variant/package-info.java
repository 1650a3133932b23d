/** The Java object for a value of the type {@code variant}. */
@NullMarked
package dev.sinter.variant;

import org.jspecify.annotations.NullMarked;
