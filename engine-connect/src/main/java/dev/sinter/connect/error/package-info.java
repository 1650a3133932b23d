/** Failures as the exceptions that Spark's clients expect. */
@NullMarked
package dev.sinter.connect.error;

import org.jspecify.annotations.NullMarked;
