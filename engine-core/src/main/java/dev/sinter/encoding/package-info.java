/**
 * How the application's objects become SQL values and back, and the plans that scan them and call lambdas on them.
 *
 * <p>An object travels through a stage as a value of {@code ObjectType}, and never reaches a table or a result. A
 * collection is scanned as one such column, and each kind of field has a {@code Codec}. {@code DeserializeToObject},
 * {@code MapElements} and {@code SerializeFromObject} are projections with a {@code Project.Role}, so they are pruned
 * and fused like any other, and {@code EliminateSerialization} removes the pair between two lambdas. A lambda counts
 * as not deterministic, so no rule repeats or moves it. {@code GroupObjectsByCodes} groups a {@code String} field by
 * numbers that the query hands out as it meets the strings.
 *
 * <p>A call of user code ({@code Implementation.calling}) stands in the generated class, whose source holds a number
 * for the code's class. Each call site therefore sees one class and is inlined, and the class cache refers to none of
 * the application's. An accessor is a constant method handle in a hidden class of its own ({@code Getter}).
 */
@NullMarked
package dev.sinter.encoding;

import org.jspecify.annotations.NullMarked;
