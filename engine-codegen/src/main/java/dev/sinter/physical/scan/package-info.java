/** The operators that have no input: tables in memory, files, literal rows and ranges. */
@NullMarked
package dev.sinter.physical.scan;

import org.jspecify.annotations.NullMarked;
