/**
 * The schema that a query reports: which columns, elements and fields can be NULL, as Spark derives it, and their
 * metadata. It is worked out only on demand, and nothing in the optimizer or the planner rests on it.
 */
@NullMarked
package dev.sinter.nullability;

import org.jspecify.annotations.NullMarked;
