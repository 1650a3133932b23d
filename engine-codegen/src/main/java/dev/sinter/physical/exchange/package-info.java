/** The operators that move rows between morsels, and the pages in which they hold them. */
@NullMarked
package dev.sinter.physical.exchange;

import org.jspecify.annotations.NullMarked;
