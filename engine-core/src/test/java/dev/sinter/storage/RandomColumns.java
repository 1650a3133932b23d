package dev.sinter.storage;

import dev.sinter.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded columns that lean towards the edges of each stored width and of each type. */
final class RandomColumns {
    private static final long[] SPANS = {
        0, 1, 6, 127, 128, 255, 256, 3000, 28_000, 32_767, 32_768, 65_535, 65_536, 1 << 20, (1L << 32) - 1, 1L << 32, -1
    };
    private static final double[] SPECIAL_DOUBLES = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1.5, -1.5
    };

    private RandomColumns() {}

    static List<Object> of(DataType type, int rows, Random random) {
        Supplier<Object> values = values(type, random);
        double nullRate = new double[] {0, 0, 0, 0, 0.01, 0.3, 0.99, 1}[random.nextInt(8)];
        List<Object> column = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            column.add(random.nextDouble() < nullRate ? null : values.get());
        }
        if (type.layout().isInteger() && nullRate == 0 && random.nextInt(3) == 0) {
            column.sort(Comparator.comparing(value -> (Long) value));
        }
        return column;
    }

    private static Supplier<Object> values(DataType type, Random random) {
        int kinds = new int[] {1, 5, 200, 1500, Integer.MAX_VALUE}[random.nextInt(5)];
        return switch (type.layout()) {
            case BOOLEAN -> () -> (long) random.nextInt(2);
            case INT -> integers(Integer.MIN_VALUE, Integer.MAX_VALUE, random);
            case LONG -> integers(Long.MIN_VALUE, Long.MAX_VALUE, random);
            case FLOAT, DOUBLE ->
                () -> kinds > 5 && random.nextInt(10) == 0
                        ? SPECIAL_DOUBLES[random.nextInt(SPECIAL_DOUBLES.length)]
                        : (double) (float) (random.nextInt(kinds) / 4.0 - 20);
            case WIDE -> () -> BigInteger.valueOf(random.nextInt(kinds) - 3).shiftLeft(kinds == 200 ? 70 : 0);
            case BYTES ->
                () -> {
                    int kind = random.nextInt(kinds);
                    return kind == 0 ? "" : "é".repeat(kind % 9) + kind;
                };
            case NESTED -> () -> Collections.nCopies(random.nextInt(3), random.nextBoolean() ? null : 7L);
        };
    }

    private static Supplier<Object> integers(long least, long greatest, Random random) {
        long wanted = SPANS[random.nextInt(SPANS.length)];
        long span = Long.compareUnsigned(wanted, greatest - least) > 0 ? greatest - least : wanted;
        long base = span >>> 30 != 0 || random.nextInt(4) == 0
                ? (random.nextBoolean() ? least : greatest - span)
                : random.nextInt(200) - 100;
        return () -> switch (random.nextInt(20)) {
            case 0 -> base;
            case 1 -> base + span;
            default -> base + (span < 0 ? random.nextLong() : random.nextLong(span + 1));
        };
    }
}
