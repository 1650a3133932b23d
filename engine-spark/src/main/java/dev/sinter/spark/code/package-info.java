/**
 * The application's functions and lambdas on Spark's executors, where Sinter's own codecs and interpreter call
 * them. They travel by Java serialization.
 */
@NullMarked
package dev.sinter.spark.code;

import org.jspecify.annotations.NullMarked;
