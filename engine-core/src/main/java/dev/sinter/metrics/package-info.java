/**
 * What a query did: its phases, operators, stages and optimizer steps, and the listener that is told of them. All values
 * are immutable, and hold no rows and no part of the engine.
 */
@NullMarked
package dev.sinter.metrics;

import org.jspecify.annotations.NullMarked;
