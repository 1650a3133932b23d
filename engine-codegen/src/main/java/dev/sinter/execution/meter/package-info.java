/**
 * Measures a running query: the rows, memory and time of its operators, its stages, and its progress. Loops
 * count in locals or by the batch, and read no clock for a row.
 */
@NullMarked
package dev.sinter.execution.meter;

import org.jspecify.annotations.NullMarked;
