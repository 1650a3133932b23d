/** What one running query may use: its settings, its share of memory, its threads, and the flag that stops it. */
@NullMarked
package dev.sinter.context;

import org.jspecify.annotations.NullMarked;
