/** Immutable trees, the rules that rewrite them, and the executor that runs rules in batches. */
@NullMarked
package dev.sinter.tree;

import org.jspecify.annotations.NullMarked;
