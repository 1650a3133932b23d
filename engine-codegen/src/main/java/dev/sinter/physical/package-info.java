/** Physical operators. Each has a Volcano iterator and, where it can be fused, the code that it adds to a stage. */
@NullMarked
package dev.sinter.physical;

import org.jspecify.annotations.NullMarked;
