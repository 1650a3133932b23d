/** What the operators and sources of one running query share. */
@NullMarked
package dev.sinter.query;

import org.jspecify.annotations.NullMarked;
