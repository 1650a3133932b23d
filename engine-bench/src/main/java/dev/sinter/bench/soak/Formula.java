package dev.sinter.bench.soak;

/**
 * An expression over {@code id} whose operators spell a number in base 4. Constants are no part of generated source, so
 * only a new shape makes a new class.
 */
record Formula(int number) {
    private static final int STEPS = 10;

    String sql() {
        String text = "id";
        for (int step = 0; step < STEPS; step++) {
            text = switch (operator(step)) {
                case 0 -> "(" + text + " + id)";
                case 1 -> "(" + text + " * 31 % 1009)";
                case 2 -> "((" + text + " + 5) ^ id)";
                default -> "abs(" + text + " - 500)";
            };
        }
        return text;
    }

    long apply(long id) {
        long value = id;
        for (int step = 0; step < STEPS; step++) {
            value = switch (operator(step)) {
                case 0 -> value + id;
                case 1 -> value * 31 % 1009;
                case 2 -> (value + 5) ^ id;
                default -> Math.abs(value - 500);
            };
        }
        return value;
    }

    private int operator(int step) {
        return (number >> (2 * step)) & 3;
    }
}
