/** A Spark Connect server, which programs on Spark's own clients use unchanged. */
@NullMarked
package dev.sinter.connect;

import org.jspecify.annotations.NullMarked;
