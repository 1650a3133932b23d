/**
 * Types and values, from Sinter's vectors to Spark's internal rows and back. Both engines count days and
 * microseconds in the proleptic Gregorian calendar, so no value passes through a Java object.
 */
@NullMarked
package dev.sinter.spark.convert;

import org.jspecify.annotations.NullMarked;
