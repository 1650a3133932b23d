/**
 * Writes Delta Lake tables. Data files and deletion vectors go straight into the table's folder under names of their own,
 * where they mean nothing until a commit names them. A commit is one file that takes the log's next number if that is
 * still free; if not, it is checked against the commits that won, and tries the number after those.
 */
@NullMarked
package dev.sinter.files.delta.write;

import org.jspecify.annotations.NullMarked;
