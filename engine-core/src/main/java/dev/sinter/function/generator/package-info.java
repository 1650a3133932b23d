/** Functions that give any number of rows. Each is a rewrite to one general form over an array or a map. */
@NullMarked
package dev.sinter.function.generator;

import org.jspecify.annotations.NullMarked;
