/** Functions that change a value's type. */
@NullMarked
package dev.sinter.function.conversion;

import org.jspecify.annotations.NullMarked;
