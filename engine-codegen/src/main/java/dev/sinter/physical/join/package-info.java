/** Joins that probe a table of one side, which is shared by all workers or made for each partition. */
@NullMarked
package dev.sinter.physical.join;

import org.jspecify.annotations.NullMarked;
