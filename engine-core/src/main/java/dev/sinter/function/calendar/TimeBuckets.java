package dev.sinter.function.calendar;

import dev.sinter.datetime.DateArithmetic;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Scalar;

/** The function that groups timestamps into periods of any length. */
public final class TimeBuckets {
    public static final String NAMES = "time_bucket";

    private static final long MICROS_PER_MEAN_MONTH = 2_629_746 * Times.MICROS_PER_SECOND;

    private TimeBuckets() {}

    @SqlFunction(
            names = "time_bucket",
            takes = "day-time|year-month, any, any?",
            returns = "timestamp",
            description = "The start of the period that holds a timestamp. Periods have a constant length and are "
                    + "counted from an origin, by default 1970-01-01 00:00. Months and days follow the wall clock.",
            example = "time_bucket(INTERVAL '20' MINUTE, TIMESTAMP '2024-02-09 10:30:00') => 2024-02-09 10:20:00")
    public static Expression timeBucket(Arguments call) {
        DataType type = call.type(call.type(1) == AtomicType.NULL ? call.size() - 1 : 1);
        type = type == AtomicType.TIMESTAMP_NTZ ? type : AtomicType.TIMESTAMP;
        for (int i = 1; i < call.size(); i++) {
            if (call.type(i) != type && call.type(i) != AtomicType.NULL) {
                throw call.mismatch("the value and the origin must be timestamps of the same kind");
            }
        }
        Literal size = call.constant(0);
        if (!size.isNull() && size.value().low <= 0) {
            throw call.mismatch("the length of a period must be positive")
                    .named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        if (call.size() == 3 && !call.get(2).foldable()) {
            throw call.mismatch("the origin must be a constant").named("DATATYPE_MISMATCH.NON_FOLDABLE_INPUT");
        }
        Zone zone = Zone.of(type, call.zone());
        Expression origin = call.size() == 3 ? call.cast(2, type) : Literal.of(zone.startOfDay(0), type);
        boolean months = size.type() instanceof YearMonthIntervalType;
        Implementation method = Implementation.of(TimeBuckets.class, "bucket", months, zone);
        return Operation.call(call.name(), Notation.CALL, method, type, size, call.cast(1, type), origin);
    }

    @Scalar(canFail = true)
    public static long bucket(long size, long timestamp, long origin, boolean months, Zone zone) {
        try {
            long elapsed = Math.subtractExact(timestamp, origin);
            if (!months && size < Times.MICROS_PER_DAY) {
                return Math.subtractExact(timestamp, Math.floorMod(elapsed, size));
            }
            // Months and days vary in length, so the estimate may be one period off either way.
            long count = Math.floorDiv(months ? Math.floorDiv(elapsed, MICROS_PER_MEAN_MONTH) : elapsed, size) + 1;
            while (true) {
                long distance = Math.multiplyExact(count--, size);
                long start = months
                        ? DateArithmetic.addMonthsToTimestamp(origin, Math.toIntExact(distance), 1, zone)
                        : DateArithmetic.addMicros(origin, distance, 1, zone);
                if (start <= timestamp) {
                    return start;
                }
            }
        } catch (ArithmeticException e) {
            throw Times.overflow();
        }
    }
}
