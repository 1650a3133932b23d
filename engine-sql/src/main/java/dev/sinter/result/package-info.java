/**
 * A query's rows as their readers want them: one at a time, as Java objects, as text or as a drawn table.
 * DataFrames, JDBC and the shell share it.
 */
@NullMarked
package dev.sinter.result;

import org.jspecify.annotations.NullMarked;
