package dev.sinter.files;

import dev.sinter.cast.Widening;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Infers a partition column's type as Spark does, except that no value may lose a digit. */
final class PartitionTypes {
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,37}");
    private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+(E-?\\d{1,3})?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIMESTAMP = Pattern.compile(DATE + " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");

    private PartitionTypes() {}

    static DataType of(Set<String> texts) {
        DataType type = AtomicType.NULL;
        for (String text : texts) {
            type = widen(type, of(text));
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

    static boolean fits(String text, DataType type) {
        return widen(type, of(text)).equals(type);
    }

    private static DataType widen(DataType left, DataType right) {
        if ((left == AtomicType.DATE && right == AtomicType.TIMESTAMP)
                || (left == AtomicType.TIMESTAMP && right == AtomicType.DATE)) {
            return AtomicType.TIMESTAMP;
        }
        return Objects.requireNonNullElse(Widening.of(left, right), AtomicType.STRING);
    }

    private static DataType of(String text) {
        if (WHOLE.matcher(text).matches()) {
            BigInteger number = new BigInteger(text);
            if (number.bitLength() < Long.SIZE) {
                return number.bitLength() < Integer.SIZE ? AtomicType.INT : AtomicType.LONG;
            }
            return new DecimalType(number.abs().toString().length(), 0);
        }
        if (FRACTION.matcher(text).matches()) {
            double number = Double.parseDouble(text);
            boolean exact =
                    Double.isFinite(number) && BigDecimal.valueOf(number).compareTo(new BigDecimal(text)) == 0;
            return exact ? AtomicType.DOUBLE : AtomicType.STRING;
        }
        try {
            if (DATE.matcher(text).matches() && LocalDate.parse(text).getYear() > 0) {
                return AtomicType.DATE;
            }
            boolean timestamp = TIMESTAMP.matcher(text).matches()
                    && LocalDateTime.parse(text.replace(' ', 'T')).getYear() > 0;
            return timestamp ? AtomicType.TIMESTAMP : AtomicType.STRING;
        } catch (DateTimeException noSuchDay) {
            return AtomicType.STRING;
        }
    }
}
