/** Sets of small numbers as bitmaps, with which distinct integers are counted exactly. */
@NullMarked
package dev.sinter.function.bitmap;

import org.jspecify.annotations.NullMarked;
