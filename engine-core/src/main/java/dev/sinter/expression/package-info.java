/**
 * Expression trees. Only control flow and comparisons have semantics of their own here; everything else is an
 * invocation of one static method.
 */
@NullMarked
package dev.sinter.expression;

import org.jspecify.annotations.NullMarked;
