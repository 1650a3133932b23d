/** What a query can read: tables, the fixed states of them that one query sees, and what a scan can hand them. */
@NullMarked
package dev.sinter.table;

import org.jspecify.annotations.NullMarked;
