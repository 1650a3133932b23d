/**
 * What the writers of CSV and JSON share. They print a batch one column at a time, each with a loop for its type, into
 * lines that lie apart until they are complete.
 */
@NullMarked
package dev.sinter.files.lines;

import org.jspecify.annotations.NullMarked;
