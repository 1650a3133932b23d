/** Picks the operation, and the implicit casts, that an operator such as {@code +} or {@code <} means for its operands' types. */
@NullMarked
package dev.sinter.arithmetic;

import org.jspecify.annotations.NullMarked;
