/**
 * A Spark standalone cluster on this machine, made of Maven's jars, and the benchmark that compares it with local
 * Sinter. Only the driver's process loads Spark's classes.
 */
@NullMarked
package dev.sinter.bench.cluster;

import org.jspecify.annotations.NullMarked;
