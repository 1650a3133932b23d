/** The proleptic Gregorian calendar and time zones, on days and microseconds since 1970, without allocation. */
@NullMarked
package dev.sinter.datetime;

import org.jspecify.annotations.NullMarked;
