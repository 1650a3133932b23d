/** Functions that give a new value for every row, and the streams that they draw from. */
@NullMarked
package dev.sinter.function.random;

import org.jspecify.annotations.NullMarked;
