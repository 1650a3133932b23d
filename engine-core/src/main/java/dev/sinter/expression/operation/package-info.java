/** Calls of one fixed method, with how they are written and the bounds of their results. */
@NullMarked
package dev.sinter.expression.operation;

import org.jspecify.annotations.NullMarked;
