package dev.sinter;

/** As {@link Tuple2}, with three values. */
public record Tuple3<A, B, C>(A _1, B _2, C _3) {
    @Override
    public String toString() {
        return "(" + _1 + "," + _2 + "," + _3 + ")";
    }
}
