package dev.sinter.load;

import dev.sinter.text.TimeText;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * A column of the type TIME, which may hold more than times of day: 24:00:00 in PostgreSQL and DuckDB, and hundreds of
 * hours in MariaDB and MySQL. Their drivers make some other {@link LocalTime} of those, so the values are read as text,
 * and stay text unless all are times.
 */
final class TimeSurvey implements DeferredColumn {
    private static final TimeType FINEST = new TimeType(TimeType.MAX_PRECISION);

    private int precision;
    private boolean onlyTimes = true;

    TimeSurvey(TimeType declared) {
        precision = declared.precision();
    }

    @Override
    public DataType stagedType() {
        return AtomicType.STRING;
    }

    @Override
    public @Nullable Object stage(ResultSet rows, int index) throws SQLException {
        String text = rows.getString(index);
        if (text != null) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            precision = Math.max(precision, TimeText.fractionDigits(bytes));
            onlyTimes &= TimeText.isTime(bytes);
        }
        return text;
    }

    @Override
    public DataType type() {
        return onlyTimes && precision <= TimeType.MAX_PRECISION ? new TimeType(precision) : AtomicType.STRING;
    }

    @Override
    public Object finish(Object staged, DataType target) {
        return staged;
    }

    static LocalTime parse(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return LocalTime.ofNanoOfDay(TimeText.parse(bytes, 0, bytes.length, FINEST));
    }
}
