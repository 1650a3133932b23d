/** What generated classes extend and call, apart from the structures of joins, aggregates and sorts. */
@NullMarked
package dev.sinter.runtime;

import org.jspecify.annotations.NullMarked;
