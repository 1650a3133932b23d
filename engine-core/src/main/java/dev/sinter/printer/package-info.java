/**
 * Turns an analyzed plan into Spark SQL with the same meaning. SqlPrinter is the entry point.
 *
 * <p>It works from the leaves up. An operator adds its clause to its input's {@code QueryBlock}, which is one SELECT,
 * if SQL then does things in the plan's order; otherwise it starts a block around it.
 *
 * <ul>
 *   <li>Every column is qualified by an alias that no column or table is named after, so nothing can capture it.
 *   <li>A block carries its order outwards as columns, and each LIMIT and the outermost block state it again.
 *   <li>A repeated subplan is printed once in a WITH clause, and so is a deeply nested one.
 *   <li>Most functions are lowered to trees that SQL cannot name, so the root keeps a {@code WrittenCall}: the name,
 *       the arguments and the tree as it was built. {@code CurrentArguments} compares that tree with the present one
 *       to learn what analysis has replaced since. A new function therefore prints with no code of its own, unless
 *       Spark gives it a special syntax ({@code CallSyntax}).
 *   <li>Implicit casts are spelled out, since Spark adds fewer than Sinter does.
 *   <li>A caller spells tables, files and user code through a {@code Spelling}.
 * </ul>
 */
@NullMarked
package dev.sinter.printer;

import org.jspecify.annotations.NullMarked;
