package dev.sinter.optimizer.cost;

import dev.sinter.expression.Domains;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one column's values.
 *
 * @param distinct how many different values there are
 * @param population how many values those are drawn from; a filter on another column thins them but leaves this
 * @param min the least value, or NaN if it is unknown
 * @param max the greatest value, likewise
 * @param nulls the fraction of rows that are NULL
 * @param measured whether the counts come from statistics
 * @param source the operator that the values come from; columns of one source tend to be correlated
 * @param stretch for a column that is stored in ascending order, the share of its range that is left after conditions on
 *     other such columns; otherwise 0
 */
record ColumnEstimate(
        double distinct,
        double population,
        double min,
        double max,
        double nulls,
        boolean measured,
        Source source,
        double stretch) {
    ColumnEstimate(
            double distinct, double population, double min, double max, double nulls, boolean measured, Source source) {
        this(distinct, population, min, max, nulls, measured, source, 0);
    }

    /** An operator that gives rows of its own. It is compared by identity. */
    static final class Source {
        final double rows;

        Source(double rows) {
            this.rows = rows;
        }
    }

    /** A column of which nothing is known: it may be a key to a join, but seldom is to a filter or a grouping. */
    static ColumnEstimate unknown(Source source) {
        double distinct = Math.min(source.rows, 10 * Math.sqrt(source.rows));
        return new ColumnEstimate(distinct, source.rows, Double.NaN, Double.NaN, 0, false, source);
    }

    boolean hasRange() {
        return Double.isFinite(max - min);
    }

    /** After a random fraction of the rows has been kept. */
    ColumnEstimate thinned(double rows, double fraction) {
        if (fraction >= 1) {
            return this;
        }
        double survival = 1 - Math.pow(1 - fraction, Math.max(1, rows / distinct));
        return withCounts(distinct * survival, population);
    }

    ColumnEstimate atMost(double rows) {
        return distinct <= rows ? this : withCounts(rows, population);
    }

    ColumnEstimate withCounts(double newDistinct, double newPopulation) {
        return new ColumnEstimate(
                Math.max(1, newDistinct), Math.max(1, newPopulation), min, max, nulls, measured, source, stretch);
    }

    ColumnEstimate withRange(double newMin, double newMax) {
        return new ColumnEstimate(distinct, population, newMin, newMax, nulls, measured, source, stretch);
    }

    ColumnEstimate withNulls(double fraction) {
        return new ColumnEstimate(distinct, population, min, max, fraction, measured, source, stretch);
    }

    ColumnEstimate withStretch(double share) {
        return new ColumnEstimate(distinct, population, min, max, nulls, measured, source, share);
    }

    /**
     * The population in a join with a column whose range is so wide. A stretch that was picked from a long range, such as
     * one year of a calendar, is taken to lie where the other column has values: queries ask about data that exists.
     */
    double populationAgainst(double otherWidth) {
        double share = otherWidth / (max - min);
        return stretch > 0 && share < 1 ? Math.max(1, population * Math.max(stretch, share)) : population;
    }

    /** A value on the scale of {@link #min} and {@link #max}, or NaN if it has no place there. */
    static double number(@Nullable Value value, DataType type) {
        if (value == null || value.isNull) {
            return Double.NaN;
        }
        return switch (type.layout()) {
            case BOOLEAN, INT, LONG -> value.low / Math.pow(10, Domains.scaleOf(type));
            case WIDE ->
                type instanceof DecimalType && value.high == value.low >> 63
                        ? value.low / Math.pow(10, Domains.scaleOf(type))
                        : Double.NaN;
            case FLOAT, DOUBLE -> value.real;
            case BYTES, NESTED -> Double.NaN;
        };
    }
}
