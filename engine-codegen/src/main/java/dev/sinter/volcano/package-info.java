/**
 * The row-at-a-time protocol on which a stage runs when it is not compiled, and its adapters to and from
 * batches.
 */
@NullMarked
package dev.sinter.volcano;

import org.jspecify.annotations.NullMarked;
