/**
 * Sessions that send their queries and writes to Apache Spark. Applications start at SparkSessions, and need
 * nothing from the packages below this one.
 */
@NullMarked
package dev.sinter.spark;

import org.jspecify.annotations.NullMarked;
