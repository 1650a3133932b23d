/** What workers report about one operator. Loops count in locals or by the batch, and read no clock for a row. */
@NullMarked
package dev.sinter.runtime.meter;

import org.jspecify.annotations.NullMarked;
