package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.types.TimeType;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.time.LocalTime;

/** Conversions of times of day to nanoseconds since midnight. */
final class TimeConversions {
    private TimeConversions() {}

    /** From counts of the last digit of a type. DuckDB and PostgreSQL also have 24:00:00, which is an error here. */
    static Conversion fromUnit(TimeType unit) {
        long step = TimesOfDay.step(unit);
        long limit = TimesOfDay.NANOS_PER_DAY / step;
        return (in, out) -> {
            for (int i = 0; i < in.size; i++) {
                long count = in instanceof IntVector ints ? ints.values[i] : ((LongVector) in).values[i];
                if (count < 0 || count >= limit) {
                    throw new SinterException(
                            "22008",
                            "a time is not from 00:00:00 to before 24:00:00; a schema can give the column the type "
                                    + in.type.sql() + ", to read the stored numbers");
                }
                ((LongVector) out).values[i] = count * step;
            }
        };
    }

    /** To a type with fewer digits than the file's unit, which must still hold every value. */
    static Conversion narrowing(TimeType type) {
        long step = TimesOfDay.step(type);
        return (in, out) -> {
            for (int i = 0; i < in.size; i++) {
                long time = ((LongVector) in).values[i];
                if (time % step != 0) {
                    throw new SinterException("22008", LocalTime.ofNanoOfDay(time) + " is finer than " + type.sql());
                }
                ((LongVector) out).values[i] = time;
            }
        };
    }
}
