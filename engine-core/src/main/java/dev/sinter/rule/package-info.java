/** Rules that rewrite trees, and the executor that runs them in batches. */
@NullMarked
package dev.sinter.rule;

import org.jspecify.annotations.NullMarked;
