/** Turns an optimized plan into physical operators, using what is proven about the snapshots that it reads. */
@NullMarked
package dev.sinter.planner;

import org.jspecify.annotations.NullMarked;
