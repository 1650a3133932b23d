/** What each kind of type does with its values: text, literals and Java objects. Start at {@code TypeOps}. */
@NullMarked
package dev.sinter.types.ops;

import org.jspecify.annotations.NullMarked;
