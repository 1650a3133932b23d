/** The rules that drop columns and merge projections. */
@NullMarked
package dev.sinter.optimizer.projection;

import org.jspecify.annotations.NullMarked;
