/** Functions that choose among their arguments or test them, whatever their type. */
@NullMarked
package dev.sinter.function.conditional;

import org.jspecify.annotations.NullMarked;
