/** The write-ahead log of a database, which knows its records only as bytes, and the steps that make files last. */
@NullMarked
package dev.sinter.database.log;

import org.jspecify.annotations.NullMarked;
