/** The bottom of execution: what generated classes extend and call, and how a worker sees an operator. The packages below this one hold the structures that fused code and Volcano iterators share. */
@NullMarked
package dev.sinter.runtime;

import org.jspecify.annotations.NullMarked;
