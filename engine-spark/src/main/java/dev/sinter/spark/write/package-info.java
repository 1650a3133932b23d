/** Writes that run on the executors: part files by Sinter's writers, and rows for the tables of Spark's catalog. */
@NullMarked
package dev.sinter.spark.write;

import org.jspecify.annotations.NullMarked;
