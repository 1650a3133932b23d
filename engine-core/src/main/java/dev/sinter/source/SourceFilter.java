package dev.sinter.source;

import java.util.List;

/**
 * A condition on a table's columns, as plain data that a source can use to leave rows out.
 *
 * <p>The logic is SQL's: a test of a NULL other than {@link IsNull} and {@link IsNotNull} is unknown, so is its {@link
 * Not}, and only rows for which a filter is true pass. Strings compare by their code points. NaN is above every number,
 * and the two zeros are equal. A value is never null or NaN, and is of the class that a row has for the column's type.
 *
 * <pre>{@code
 * if (filter instanceof SourceFilter.EqualTo test && test.column().equals("city")) {
 *     files = filesOf((String) test.value());
 * }
 * }</pre>
 */
public sealed interface SourceFilter {
    /** {@code column = value}. */
    record EqualTo(String column, Object value) implements SourceFilter {}

    /** {@code column < value}. */
    record LessThan(String column, Object value) implements SourceFilter {}

    /** {@code column <= value}. */
    record LessThanOrEqual(String column, Object value) implements SourceFilter {}

    /** {@code column > value}. */
    record GreaterThan(String column, Object value) implements SourceFilter {}

    /** {@code column >= value}. */
    record GreaterThanOrEqual(String column, Object value) implements SourceFilter {}

    /** {@code column IN (values)}. */
    record In(String column, List<Object> values) implements SourceFilter {}

    /** {@code column IS NULL}. */
    record IsNull(String column) implements SourceFilter {}

    /** {@code column IS NOT NULL}. */
    record IsNotNull(String column) implements SourceFilter {}

    /** {@code startswith(column, prefix)}, or a LIKE that means the same. */
    record StringStartsWith(String column, String prefix) implements SourceFilter {}

    /** All of two or more filters. It occurs only inside others, since a scan gets its conjuncts one by one. */
    record And(List<SourceFilter> operands) implements SourceFilter {}

    /** Any of two or more filters. */
    record Or(List<SourceFilter> operands) implements SourceFilter {}

    /** The negation of a filter. {@code column <> value} is that of {@link EqualTo}. */
    record Not(SourceFilter operand) implements SourceFilter {}
}
