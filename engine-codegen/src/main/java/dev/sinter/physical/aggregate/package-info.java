/** Hash aggregation: a table of groups that both modes fill, and the code that updates a group's slots. */
@NullMarked
package dev.sinter.physical.aggregate;

import org.jspecify.annotations.NullMarked;
