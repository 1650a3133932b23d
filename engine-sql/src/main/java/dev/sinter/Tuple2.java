package dev.sinter;

/**
 * A pair, with the accessors of the Scala class that Spark's Java API uses.
 *
 * @param _1 the first value, which is null for NULL
 * @param _2 the second value, likewise
 */
public record Tuple2<A, B>(A _1, B _2) {
    @Override
    public String toString() {
        return "(" + _1 + "," + _2 + ")";
    }
}
