/** What a query can read: tables, the fixed states of them that one query sees, and their statistics. */
@NullMarked
package dev.sinter.source;

import org.jspecify.annotations.NullMarked;
