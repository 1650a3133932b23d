/**
 * Makes concurrent writes act as if they ran one after another, and groups statements into transactions. Each writing
 * statement is a {@code Transaction} over {@code Resource}s: tables, names in the catalog, and paths. An {@code
 * OpenTransaction} spans several. A table, and the catalog, takes part by keeping its state in a {@code Versioned}.
 *
 * <pre>
 * lock the targets ── validate, replay ── edit the catalog ── CommitLog ── publish all at once ── unlock
 * </pre>
 */
@NullMarked
package dev.sinter.transaction;

import org.jspecify.annotations.NullMarked;
