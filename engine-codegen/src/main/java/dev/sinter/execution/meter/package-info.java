/** Gathers what the workers of a query report into its metrics and its progress. */
@NullMarked
package dev.sinter.execution.meter;

import org.jspecify.annotations.NullMarked;
