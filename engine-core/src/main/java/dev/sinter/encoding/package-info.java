/**
 * How the application's objects become SQL values and back, and the plans that scan them and call lambdas on
 * them.
 */
@NullMarked
package dev.sinter.encoding;

import org.jspecify.annotations.NullMarked;
