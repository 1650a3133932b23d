/** The budget that all sessions share, and each query's reservations from it. */
@NullMarked
package dev.sinter.memory;

import org.jspecify.annotations.NullMarked;
