/** Writes CSV under Spark's options, without trimming or rounding any value. */
@NullMarked
package dev.sinter.files.csv.write;

import org.jspecify.annotations.NullMarked;
