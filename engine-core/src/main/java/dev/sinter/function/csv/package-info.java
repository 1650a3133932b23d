/** Functions that read and write one record of CSV text. */
@NullMarked
package dev.sinter.function.csv;

import org.jspecify.annotations.NullMarked;
