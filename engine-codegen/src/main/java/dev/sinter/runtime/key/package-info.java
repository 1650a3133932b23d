/** Reduces the keys of a join or a grouping to one long, so that one kind of hash table serves every type. */
@NullMarked
package dev.sinter.runtime.key;

import org.jspecify.annotations.NullMarked;
