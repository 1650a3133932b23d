/**
 * Evaluates expressions a batch at a time, in a few precompiled loops that all queries share. A stage starts on these
 * <i>steps</i>, since they need no compiling and are hot in the JIT already. Functions without a loop are interpreted.
 */
@NullMarked
package dev.sinter.vectorized;

import org.jspecify.annotations.NullMarked;
