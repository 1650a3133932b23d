/**
 * Joins against a build side that all workers share: its table, the filters it gives to scans, and the probe in
 * both modes.
 */
@NullMarked
package dev.sinter.physical.join;

import org.jspecify.annotations.NullMarked;
