package dev.sinter.files.delta.scan;

import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ByteRange;
import dev.sinter.vector.Ordering;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the log says of one file's columns, widened to all that a writer may have meant: strings are cut short, times have
 * lost their microseconds, a number may have passed through a narrower type, and NaN is left out. Whatever is absent or
 * doubtful is unknown. Bounds stay true when rows are deleted.
 */
final class FileStatistics {
    /** A double keeps so many digits of a decimal. */
    private static final int EXACT_DIGITS = 15;

    /** More than any number of a column has. */
    private static final int MOST_DIGITS = 400;

    /** Until 1972 some zones' offsets had seconds, which writers leave out. */
    private static final int FIRST_YEAR_OF_EVEN_OFFSETS = 1973;

    private final JsonObject stats;

    /** Bounds on a column's keys: its stored integers, or the {@link Ordering#sortableBits} of doubles. */
    record Keys(BigInteger min, BigInteger max) {}

    FileStatistics(String json) {
        JsonObject parsed;
        try {
            parsed = JsonObject.parse(json);
        } catch (IllegalArgumentException malformed) {
            parsed = JsonObject.of();
        }
        stats = parsed;
    }

    private @Nullable Object of(String statistic, String column) {
        return stats.get(statistic) instanceof Map<?, ?> columns ? columns.get(column) : null;
    }

    boolean mayHaveNull(String column) {
        return !(of("nullCount", column) instanceof Long nulls && nulls == 0);
    }

    boolean mayHaveValue(String column) {
        return !(of("nullCount", column) instanceof Long nulls
                && nulls.equals(stats.get("numRecords"))
                && of("minValues", column) == null);
    }

    @Nullable
    ByteRange strings(String column) {
        return of("minValues", column) instanceof String min && of("maxValues", column) instanceof String max
                ? new ByteRange(prefix(min), prefix(max), true)
                : null;
    }

    /** The text before the first character that may stand for a cut, for half of a character, or for faulty UTF-8. */
    private static byte[] prefix(String text) {
        int end = 0;
        while (end < text.length()
                && !Character.isSurrogate(text.charAt(end))
                && "?\u007F\uFFFD".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return text.substring(0, end).getBytes(StandardCharsets.UTF_8);
    }

    @Nullable
    Keys keys(String column, DataType type) {
        try {
            BigInteger min = bound(of("minValues", column), type, -1);
            BigInteger max = bound(of("maxValues", column), type, 1);
            return min == null || max == null || min.compareTo(max) > 0 ? null : new Keys(min, max);
        } catch (DateTimeException | ArithmeticException unusable) {
            return null;
        }
    }

    /** {@code side} is -1 for a lower bound and 1 for an upper one. */
    private static @Nullable BigInteger bound(@Nullable Object value, DataType type, int side) {
        if (value instanceof String text) {
            return type == AtomicType.DATE ? keyOf(LocalDate.parse(text), type) : time(text, type, side);
        } else if (value instanceof Number number && type.isFloating()) {
            float near = number.floatValue();
            return keyOf(side < 0 ? Math.nextDown(near) : Math.nextUp(near), type);
        } else if (value instanceof Number number && type instanceof DecimalType decimal) {
            BigDecimal exact = number instanceof BigDecimal given ? given : BigDecimal.valueOf(number.longValue());
            if (Math.abs(exact.scale()) > MOST_DIGITS) {
                return null;
            }
            BigDecimal slack =
                    decimal.precision() > EXACT_DIGITS ? exact.abs().movePointLeft(EXACT_DIGITS) : BigDecimal.ZERO;
            return exact.add(side < 0 ? slack.negate() : slack)
                    .setScale(decimal.scale(), side < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING)
                    .unscaledValue();
        }
        return value instanceof Long && type.isIntegral() ? keyOf(value, type) : null;
    }

    private static @Nullable BigInteger time(String text, DataType type, int side) {
        Instant time;
        if (type == AtomicType.TIMESTAMP) {
            OffsetDateTime written = OffsetDateTime.parse(text);
            time = written.toInstant().plusSeconds(written.getYear() < FIRST_YEAR_OF_EVEN_OFFSETS ? 60L * side : 0);
        } else if (type == AtomicType.TIMESTAMP_NTZ) {
            time = LocalDateTime.parse(text.replace(' ', 'T').replace("Z", "")).toInstant(ZoneOffset.UTC);
        } else {
            return null;
        }
        return keyOf(time.plus(side, ChronoUnit.MILLIS), type);
    }

    /** The key of a value as a row gives it for a type, or null. */
    static @Nullable BigInteger keyOf(Object value, DataType type) {
        if (value instanceof BigDecimal number) {
            return type instanceof DecimalType decimal && decimal.scale() == number.scale()
                    ? number.unscaledValue()
                    : null;
        } else if (value instanceof Number number) {
            return BigInteger.valueOf(
                    type.isFloating() ? Ordering.sortableBits(number.doubleValue()) : number.longValue());
        } else if (value instanceof LocalDate day) {
            return BigInteger.valueOf(day.toEpochDay());
        } else if (value instanceof LocalDateTime clock) {
            return keyOf(clock.toInstant(ZoneOffset.UTC), type);
        } else if (value instanceof Instant time) {
            return BigInteger.valueOf(time.getEpochSecond())
                    .multiply(BigInteger.valueOf(1_000_000))
                    .add(BigInteger.valueOf(time.getNano() / 1000));
        }
        return null;
    }
}
