/** Which casts there are, and the method that does each. */
@NullMarked
package dev.sinter.cast;

import org.jspecify.annotations.NullMarked;
