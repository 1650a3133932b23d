/**
 * The leaves of a query as Spark's relations: files, which the executors read, and rows from the application's
 * memory, which are shipped to them.
 */
@NullMarked
package dev.sinter.spark.source;

import org.jspecify.annotations.NullMarked;
