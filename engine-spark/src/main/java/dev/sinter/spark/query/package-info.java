/** Runs one query on Spark: its private Spark session, its settings, its jobs and its errors. */
@NullMarked
package dev.sinter.spark.query;

import org.jspecify.annotations.NullMarked;
