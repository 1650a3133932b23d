package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;

/** Conversions of dates and timestamps to days and microseconds of the proleptic Gregorian calendar. */
record TemporalConversions(WriterCalendar calendar, ReadOptions options) {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long DAY_MICROS = 86_400_000_000L;

    static void midnights(IntVector in, LongVector out, Zone zone) {
        for (int i = 0; i < in.size; i++) {
            if (Math.abs((long) in.values[i]) >= Long.MAX_VALUE / DAY_MICROS) {
                throw outOfRange();
            }
            out.values[i] = zone.startOfDay(in.values[i]);
        }
    }

    Conversion dates() {
        if (calendar.isProleptic()) {
            return Conversion.NONE;
        }
        return (in, out) -> {
            for (int i = 0; i < in.size; i++) {
                ((IntVector) out).values[i] = calendar.date(((IntVector) in).values[i]);
            }
        };
    }

    /** Timestamps with so many digits of a second. Only instants were ever written in the old calendar. */
    Conversion timestamps(int digits, boolean isInstant) {
        if (digits == 6 && (calendar.isProleptic() || !isInstant)) {
            return Conversion.NONE;
        }
        return (in, out) -> {
            for (int i = 0; i < in.size; i++) {
                long value = ((LongVector) in).values[i];
                if (digits == 3 && (value > Long.MAX_VALUE / 1000 || value < Long.MIN_VALUE / 1000)) {
                    throw outOfRange();
                }
                long micros = digits == 3 ? value * 1000 : digits == 6 ? value : micros(value);
                ((LongVector) out).values[i] = isInstant ? calendar.timestamp(micros) : micros;
            }
        };
    }

    /** Nanoseconds of the day, then a Julian day. The sum wraps around, as Spark's does in writing the last years. */
    void int96(ColumnVector in, ColumnVector out) {
        BytesVector bytes = (BytesVector) in;
        for (int i = 0; i < in.size; i++) {
            long nanos = ByteConversions.littleEndian(bytes.data, bytes.starts[i], 8);
            int day = (int) ByteConversions.littleEndian(bytes.data, bytes.starts[i] + 8, 4);
            if (Math.abs((long) day) > Long.MAX_VALUE / DAY_MICROS + JULIAN_DAY_OF_EPOCH) {
                throw outOfRange();
            }
            ((LongVector) out).values[i] = calendar.timestamp((day - JULIAN_DAY_OF_EPOCH) * DAY_MICROS + micros(nanos));
        }
    }

    private long micros(long nanos) {
        if (nanos % 1000 != 0 && !options.truncateNanos()) {
            throw new SinterException(
                    "22008",
                    "a timestamp has nanoseconds, and the type holds microseconds; set the option `truncateNanos` to"
                            + " true to drop the last three digits");
        }
        return Math.floorDiv(nanos, 1000);
    }

    private static SinterException outOfRange() {
        return new SinterException("22008", "a value is outside the range of timestamps");
    }
}
