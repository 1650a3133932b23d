package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the decimal type, nearest to Spark's decimal(38,18), that holds every number of a column exactly. */
final class DecimalSurvey {
    private long wholeDigits;
    private long fractionDigits;

    /** Takes note of a number, or of each number in a list, and gives it as text to be cast later. */
    @Nullable
    Object note(@Nullable Object value) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> texts = new ArrayList<>(list.size());
            for (Object element : list) {
                texts.add(note(element));
            }
            return texts;
        } else if (value == null) {
            return null;
        } else if ((value instanceof Double || value instanceof Float)
                && !Double.isFinite(((Number) value).doubleValue())) {
            throw new SinterException("22003", value + " does not fit a decimal");
        }
        BigDecimal given = value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString());
        BigDecimal number = given.stripTrailingZeros();
        if (number.signum() != 0) {
            wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
            fractionDigits = Math.max(fractionDigits, number.scale());
        }
        if (wholeDigits + fractionDigits > DecimalType.MAX_PRECISION) {
            throw new SinterException(
                    "22003",
                    "The column's numbers need " + wholeDigits + " digits before the point and " + fractionDigits
                            + " after it, but a decimal has " + DecimalType.MAX_PRECISION);
        }
        return number.toPlainString();
    }

    DecimalType type() {
        long scale = Math.min(RemoteType.ANY_DECIMAL.scale(), DecimalType.MAX_PRECISION - wholeDigits);
        return new DecimalType(DecimalType.MAX_PRECISION, (int) Math.max(scale, fractionDigits));
    }
}
