/** Immutable trees, which plans and expressions are, and the ways to walk and rewrite them. */
@NullMarked
package dev.sinter.tree;

import org.jspecify.annotations.NullMarked;
