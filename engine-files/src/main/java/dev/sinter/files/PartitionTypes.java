package dev.sinter.files;

import dev.sinter.coercion.Widening;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules by which a partition column's type is inferred from the names of its folders. */
enum PartitionTypes {
    /** Whatever Java reads as a number is one, so {@code 08} is 8. */
    SPARK,
    /** For detection: no value may lose a digit, so {@code 007} stays text. */
    LOSSLESS;

    private static final int TENTHS_LENGTH = "yyyy-MM-dd HH:mm:ss.S".length();

    /** Compiled on first use, since most tables have no partitions. */
    private static final class Forms {
        static final Pattern JAVA_WHOLE = Pattern.compile("[-+]?\\d+");
        static final Pattern JAVA_DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,9})?");
        static final Pattern JAVA_DOUBLE = Pattern.compile(" *(" + JAVA_DECIMAL + "[dDfF]?|NaN|[-+]?Infinity) *");
        static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,37}");
        static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+(E-?\\d{1,3})?");
        static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
        static final Pattern TIME = Pattern.compile("([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d{1,6})?");
        static final Pattern TIMESTAMP = Pattern.compile(DATE + " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");

        private Forms() {}
    }

    DataType of(Set<String> texts) {
        DataType type = AtomicType.NULL;
        for (String text : texts) {
            type = widen(type, of(text));
        }
        if (this == SPARK) {
            return type;
        }
        if (type == AtomicType.DOUBLE) {
            // Versions 1.1 and 1.10 must stay apart.
            Set<Double> numbers = new HashSet<>();
            for (String text : texts) {
                if (!numbers.add(Double.valueOf(text))) {
                    return AtomicType.STRING;
                }
            }
        }
        return type == AtomicType.NULL ? AtomicType.STRING : type;
    }

    boolean fits(String text, DataType type) {
        return widen(type, of(text)).equals(type);
    }

    private static DataType widen(DataType left, DataType right) {
        if ((left == AtomicType.DATE && right == AtomicType.TIMESTAMP)
                || (left == AtomicType.TIMESTAMP && right == AtomicType.DATE)) {
            return AtomicType.TIMESTAMP;
        }
        return Objects.requireNonNullElse(Widening.of(left, right), AtomicType.STRING);
    }

    private DataType of(String text) {
        DataType number = this == SPARK ? sparkNumber(text) : exactNumber(text);
        if (number != null) {
            return number;
        }
        if (this == SPARK && Forms.TIME.matcher(text).matches()) {
            return new TimeType(6);
        }
        return this == SPARK && text.length() > TENTHS_LENGTH ? AtomicType.STRING : timeType(text);
    }

    private static @Nullable DataType sparkNumber(String text) {
        if (Forms.JAVA_DECIMAL.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text);
            DataType whole = number.scale() > 0
                    ? null
                    : NumberClassifier.wholeType(
                            number, Forms.JAVA_WHOLE.matcher(text).matches());
            if (whole != null) {
                return whole;
            }
        }
        return Forms.JAVA_DOUBLE.matcher(text).matches() ? AtomicType.DOUBLE : null;
    }

    private static @Nullable DataType exactNumber(String text) {
        if (Forms.WHOLE.matcher(text).matches()) {
            return NumberClassifier.wholeType(new BigDecimal(text), true);
        }
        if (Forms.FRACTION.matcher(text).matches()) {
            double number = Double.parseDouble(text);
            boolean exact =
                    Double.isFinite(number) && BigDecimal.valueOf(number).compareTo(new BigDecimal(text)) == 0;
            return exact ? AtomicType.DOUBLE : AtomicType.STRING;
        }
        return null;
    }

    private static DataType timeType(String text) {
        try {
            if (Forms.DATE.matcher(text).matches() && LocalDate.parse(text).getYear() > 0) {
                return AtomicType.DATE;
            }
            boolean timestamp = Forms.TIMESTAMP.matcher(text).matches()
                    && LocalDateTime.parse(text.replace(' ', 'T')).getYear() > 0;
            return timestamp ? AtomicType.TIMESTAMP : AtomicType.STRING;
        } catch (DateTimeException noSuchDay) {
            return AtomicType.STRING;
        }
    }
}
