/** The operators that move rows between morsels. */
@NullMarked
package dev.sinter.physical.exchange;

import org.jspecify.annotations.NullMarked;
