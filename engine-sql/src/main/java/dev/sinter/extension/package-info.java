/**
 * The application's functions, aggregates and tables, as the engine calls them. Values cross as Java objects,
 * and what the code throws becomes SQLSTATE 38000.
 */
@NullMarked
package dev.sinter.extension;

import org.jspecify.annotations.NullMarked;
