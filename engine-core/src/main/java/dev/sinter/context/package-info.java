/** Settings, cancellation and worker threads. */
@NullMarked
package dev.sinter.context;

import org.jspecify.annotations.NullMarked;
