/** The hash aggregation operator, and the code that updates a group's slots. */
@NullMarked
package dev.sinter.physical.aggregate;

import org.jspecify.annotations.NullMarked;
