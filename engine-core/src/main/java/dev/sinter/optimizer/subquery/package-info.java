/**
 * Turns subqueries into joins.
 *
 * <p>All are decorrelated by one method, dependent joins ({@code RewriteSubqueries}). A scalar subquery that is not
 * correlated stays: it runs while the outer query is planned, and its value becomes a literal.
 */
@NullMarked
package dev.sinter.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
