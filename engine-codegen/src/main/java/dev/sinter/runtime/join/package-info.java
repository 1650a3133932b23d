/** A join's table of build rows, its indexes and run-time filters, and the passes over one that does not fit. */
@NullMarked
package dev.sinter.runtime.join;

import org.jspecify.annotations.NullMarked;
