/** The optimizer: its batches, and the rules that reshape a plan without looking at costs. */
@NullMarked
package dev.sinter.optimizer;

import org.jspecify.annotations.NullMarked;
