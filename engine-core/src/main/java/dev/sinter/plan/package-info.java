/** Logical plans: what a query computes, with nothing about how. */
@NullMarked
package dev.sinter.plan;

import org.jspecify.annotations.NullMarked;
