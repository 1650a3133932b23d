/** Rules that rewrite one expression node, and the one traversal that they share. */
@NullMarked
package dev.sinter.optimizer.simplify;

import org.jspecify.annotations.NullMarked;
