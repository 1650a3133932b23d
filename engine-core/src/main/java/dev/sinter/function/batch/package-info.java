/** Functions that something outside the engine, such as another process, computes many rows at a time. */
@NullMarked
package dev.sinter.function.batch;

import org.jspecify.annotations.NullMarked;
