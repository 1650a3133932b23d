package dev.sinter.function.calendar;

import dev.sinter.datetime.Dates;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that go back to the start of a year, a month, an hour or another period. */
public final class Truncation {
    public static final String NAMES = "trunc date_trunc";

    /** The periods, from the longest. */
    public enum Period {
        YEAR,
        QUARTER,
        MONTH,
        WEEK,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECOND,
        MICROSECOND
    }

    private record Spelling(String word, Period period) {}

    private static final List<Spelling> SPELLINGS = new ArrayList<>();

    static {
        for (Period period : Period.values()) {
            SPELLINGS.add(new Spelling(period.name().toLowerCase(Locale.ROOT), period));
        }
        SPELLINGS.add(new Spelling("yyyy", Period.YEAR));
        SPELLINGS.add(new Spelling("yy", Period.YEAR));
        SPELLINGS.add(new Spelling("mon", Period.MONTH));
        SPELLINGS.add(new Spelling("mm", Period.MONTH));
        SPELLINGS.add(new Spelling("dd", Period.DAY));
    }

    private Truncation() {}

    @SqlFunction(
            names = "trunc",
            takes = "date, string",
            returns = "date",
            nullable = true,
            description = "The first day of a date's year, quarter, month or week. Any other period gives NULL.",
            example = "trunc('2024-02-09', 'month') => 2024-02-01")
    public static Expression trunc(Arguments call) {
        Period period = constantPeriod(call.get(1));
        Implementation method = period == null || !isCalendar(period)
                ? Implementation.of(Truncation.class, "truncateDateByName")
                : Implementation.of(Truncation.class, "truncateDate", period);
        return new Operation(call.name(), Notation.CALL, method, new Bounds.Moved(-365, 0))
                .call(AtomicType.DATE, call.get(0), call.get(1));
    }

    @SqlFunction(
            names = "date_trunc",
            takes = "string, timestamp",
            returns = "timestamp",
            nullable = true,
            description = "The start of a timestamp's period, from year to microsecond. An unknown period gives NULL.",
            example = "date_trunc('hour', '2024-02-09 10:30:15') => 2024-02-09 10:00:00")
    public static Expression dateTrunc(Arguments call) {
        Period period = constantPeriod(call.get(0));
        Zone zone = Zone.of(call.zone());
        Implementation method = period == null
                ? Implementation.of(Truncation.class, "truncateTimestampByName", zone)
                : Implementation.of(Truncation.class, "truncateTimestamp", period, zone);
        return Operation.call(call.name(), Notation.REVERSED, method, AtomicType.TIMESTAMP, call.get(1), call.get(0));
    }

    private static @Nullable Period constantPeriod(Expression name) {
        return name instanceof Literal literal && !literal.isNull()
                ? named(literal.value().bytes, literal.value().offset, literal.value().length)
                : null;
    }

    private static @Nullable Period named(byte[] name, int offset, int length) {
        for (int i = 0; i < SPELLINGS.size(); i++) {
            if (TextParsers.spells(
                    name, offset, offset + length, SPELLINGS.get(i).word())) {
                return SPELLINGS.get(i).period();
            }
        }
        return null;
    }

    private static boolean isCalendar(Period period) {
        return period.compareTo(Period.WEEK) <= 0;
    }

    @Scalar(canFail = true)
    public static int truncateDate(int date, Period period) {
        return Dates.checked(
                switch (period) {
                    case YEAR -> Dates.of(Dates.year(date), 1, 1);
                    case QUARTER -> Dates.of(Dates.year(date), Dates.quarter(date) * 3 - 2, 1);
                    case MONTH -> date + 1L - Dates.dayOfMonth(date);
                    default -> (long) date - Dates.weekday(date);
                });
    }

    @Scalar(canFail = true, returnsNull = true)
    public static int truncateDateByName(int date, byte[] name, int offset, int length, Value out) {
        Period period = named(name, offset, length);
        if (period == null || !isCalendar(period)) {
            out.setNull();
            return 0;
        }
        return truncateDate(date, period);
    }

    @Scalar(canFail = true)
    public static long truncateTimestamp(long timestamp, Period period, Zone zone) {
        return switch (period) {
            case YEAR, QUARTER, MONTH, WEEK -> zone.startOfDay(truncateDate(zone.date(timestamp), period));
            case DAY -> onWallClock(timestamp, Times.SECONDS_PER_DAY, zone);
            case HOUR -> onWallClock(timestamp, 3600, zone);
            case MINUTE -> onWallClock(timestamp, 60, zone);
            case SECOND -> Times.micros(Times.seconds(timestamp), 0);
            case MILLISECOND -> Times.micros(Times.seconds(timestamp), Times.microOfSecond(timestamp) / 1000 * 1000);
            case MICROSECOND -> timestamp;
        };
    }

    private static long onWallClock(long timestamp, int seconds, Zone zone) {
        int offset = zone.offsetSeconds(timestamp);
        long wall = Times.seconds(timestamp) + offset;
        return zone.timestamp(wall - Math.floorMod(wall, seconds), 0, offset);
    }

    @Scalar(canFail = true, returnsNull = true)
    public static long truncateTimestampByName(
            long timestamp, byte[] name, int offset, int length, Zone zone, Value out) {
        Period period = named(name, offset, length);
        if (period == null) {
            out.setNull();
            return 0;
        }
        return truncateTimestamp(timestamp, period, zone);
    }
}
