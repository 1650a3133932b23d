/** Functions that build and read nested values. */
@NullMarked
package dev.sinter.function.collection;

import org.jspecify.annotations.NullMarked;
