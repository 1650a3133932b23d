/** The driver: plans a query, decides how each stage runs, and schedules morsels on the worker threads. */
@NullMarked
package dev.sinter.execution;

import org.jspecify.annotations.NullMarked;
