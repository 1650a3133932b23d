/**
 * Makes concurrent writes act as if they ran one after another. Each statement is a {@code Transaction} over {@code
 * Resource}s: tables in memory, names in the catalog, and paths.
 */
@NullMarked
package dev.sinter.transaction;

import org.jspecify.annotations.NullMarked;
