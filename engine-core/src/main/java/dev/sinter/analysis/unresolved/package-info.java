/**
 * What the parser and DataFrame build. A query is a tree of UnresolvedPlan nodes, and any other plan inside it
 * counts as analyzed already. UnresolvedExpression says which expression nodes it may hold.
 */
@NullMarked
package dev.sinter.analysis.unresolved;

import org.jspecify.annotations.NullMarked;
