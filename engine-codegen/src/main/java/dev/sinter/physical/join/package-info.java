/**
 * Joins that probe a table of one side, which is shared by all workers or made for each partition: the table,
 * the filters it gives to scans, and the probe in both modes.
 */
@NullMarked
package dev.sinter.physical.join;

import org.jspecify.annotations.NullMarked;
