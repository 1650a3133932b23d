/**
 * The optimizer: its batches, and the rules that reshape a plan without looking at costs.
 *
 * <p>{@code Optimizer} lists the batches. Attributes have unique ids and carry no nullability: what is proven about a
 * column is {@code plan.facts()}, derived at each operator, so it cannot go stale above an outer join.
 *
 * <ul>
 *   <li>No rule moves an expression that can fail ahead of a condition or join that may guard it.
 *   <li>A hint stays in the plan as a {@code Hinted} node, which filters and column pruning pass through.
 *   <li>A scan is told which fields of structs are used, and may leave the others NULL ({@code PruneFields}).
 * </ul>
 */
@NullMarked
package dev.sinter.optimizer;

import org.jspecify.annotations.NullMarked;
