/**
 * Makes concurrent writes act as if they ran one after another. Each statement is a {@code Transaction} over {@code
 * Resource}s: tables in memory, and names in the catalog.
 */
@NullMarked
package dev.sinter.transaction;

import org.jspecify.annotations.NullMarked;
