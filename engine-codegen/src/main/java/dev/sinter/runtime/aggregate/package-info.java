/** The table of groups that a hash aggregation fills, with its states and its spilling. */
@NullMarked
package dev.sinter.runtime.aggregate;

import org.jspecify.annotations.NullMarked;
