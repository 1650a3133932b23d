/** Files of plain text, read as one row for each line. */
@NullMarked
package dev.sinter.files.text;

import org.jspecify.annotations.NullMarked;
