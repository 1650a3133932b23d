/** The distinct strings of a column, by whose codes it is stored, scanned, joined and grouped. */
@NullMarked
package dev.sinter.vector.dictionary;

import org.jspecify.annotations.NullMarked;
