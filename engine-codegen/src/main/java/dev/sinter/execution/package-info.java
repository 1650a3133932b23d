/** Runs plans: the engine's entry points, the worker threads, and the scheduling of morsels. */
@NullMarked
package dev.sinter.execution;

import org.jspecify.annotations.NullMarked;
