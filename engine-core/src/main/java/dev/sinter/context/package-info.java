/** What work runs under: settings, limits, cancellation and threads. */
@NullMarked
package dev.sinter.context;

import org.jspecify.annotations.NullMarked;
