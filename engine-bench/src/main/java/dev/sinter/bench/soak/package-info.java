/** A long run of different queries from many threads, which shows whether answers stay right and resources flat. */
@NullMarked
package dev.sinter.bench.soak;

import org.jspecify.annotations.NullMarked;
