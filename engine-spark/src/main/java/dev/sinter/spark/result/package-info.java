/**
 * Streams a Spark query's rows to the driver, in order and a bounded part at a time, and reports what its
 * operators did.
 */
@NullMarked
package dev.sinter.spark.result;

import org.jspecify.annotations.NullMarked;
