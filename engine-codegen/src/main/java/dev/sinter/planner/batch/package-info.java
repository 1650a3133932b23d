/** Rewrites a plan so that its calls of batch functions stand in operators of their own. */
@NullMarked
package dev.sinter.planner.batch;

import org.jspecify.annotations.NullMarked;
