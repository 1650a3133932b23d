/** The tables and queries that are timed, and the engines that run them through JDBC. */
@NullMarked
package dev.sinter.bench.workload;

import org.jspecify.annotations.NullMarked;
