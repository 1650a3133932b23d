/** Turns the protocol's relations and expressions into DataFrames and columns. */
@NullMarked
package dev.sinter.connect.translate;

import org.jspecify.annotations.NullMarked;
