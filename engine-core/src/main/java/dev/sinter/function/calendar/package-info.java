/** Functions on dates and timestamps. */
@NullMarked
package dev.sinter.function.calendar;

import org.jspecify.annotations.NullMarked;
