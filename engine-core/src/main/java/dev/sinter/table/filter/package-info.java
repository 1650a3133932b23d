/** Runs the filters of a scan in the order that is cheapest, whatever stores the rows. */
@NullMarked
package dev.sinter.table.filter;

import org.jspecify.annotations.NullMarked;
