/** Functions on numbers. */
@NullMarked
package dev.sinter.function.math;

import org.jspecify.annotations.NullMarked;
