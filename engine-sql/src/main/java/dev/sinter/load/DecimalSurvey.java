package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.numeric.Numerals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the decimal type, nearest to Spark's decimal(38,18), that holds every number of a column exactly. */
final class DecimalSurvey implements DeferredColumn {
    private final DataType shape;
    private final RemoteValues values;
    private final DecimalDigits digits = new DecimalDigits();

    /** The shape is a decimal, or arrays of them. */
    DecimalSurvey(DataType shape, RemoteValues values) {
        this.shape = shape;
        this.values = values;
    }

    @Override
    public DataType stagedType() {
        return RemoteType.withElements(shape, AtomicType.STRING);
    }

    @Override
    public @Nullable Object stage(ResultSet rows, int index) throws SQLException {
        return mapNumbers(values.read(rows, index, shape, shape), this::note);
    }

    @Override
    public DataType type() {
        return RemoteType.withElements(shape, digits.nearest(RemoteType.ANY_DECIMAL));
    }

    @Override
    public @Nullable Object finish(Object staged, DataType target) {
        return mapNumbers(staged, text -> new BigDecimal((String) text));
    }

    private static @Nullable Object mapNumbers(@Nullable Object value, UnaryOperator<Object> function) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> mapped = new ArrayList<>(list.size());
            for (Object element : list) {
                mapped.add(mapNumbers(element, function));
            }
            return mapped;
        }
        return value == null ? null : function.apply(value);
    }

    private String note(Object value) {
        if ((value instanceof Double || value instanceof Float) && !Double.isFinite(((Number) value).doubleValue())) {
            throw new SinterException("22003", value + " does not fit a decimal");
        }
        BigDecimal given = value instanceof BigDecimal decimal
                ? Numerals.checkSize(decimal)
                : Numerals.parseExactly(value.toString());
        BigDecimal number = given.stripTrailingZeros();
        digits.note(number);
        if (!digits.fit()) {
            throw new SinterException(
                    "22003",
                    "The column's numbers need " + digits + ", but a decimal has " + DecimalType.MAX_PRECISION);
        }
        return number.toPlainString();
    }
}
