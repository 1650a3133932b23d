/**
 * The tables of a database in a folder. A {@code TableState} is a list of immutable parts, each a Parquet file or a block
 * of rows from the log, and the ids of the rows that are alive. {@code Residence} keeps columns of it in memory, and
 * {@code Publisher} writes it out as a Delta table.
 */
@NullMarked
package dev.sinter.database.table;

import org.jspecify.annotations.NullMarked;
