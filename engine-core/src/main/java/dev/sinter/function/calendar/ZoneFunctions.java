package dev.sinter.function.calendar;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The functions that read the clock, and those that move between time zones. */
public final class ZoneFunctions {
    public static final String NAMES = "current_date curdate current_timestamp now localtimestamp current_timezone "
            + "from_utc_timestamp to_utc_timestamp convert_timezone";

    private ZoneFunctions() {}

    @SqlFunction(
            names = "current_date curdate",
            takes = "",
            returns = "date",
            description = "The date in the session's time zone when the query starts. A precision must be 6.",
            example = "isnull(current_date()) => false")
    public static Expression currentDate(Arguments call) {
        return new CurrentTime("current_date()", AtomicType.DATE, call.zone());
    }

    @SqlFunction(
            names = "current_timestamp now",
            takes = "int?",
            returns = "timestamp",
            description = "The instant at which the query starts. A precision must be 6.",
            example = "isnull(now()) => false")
    public static Expression currentTimestamp(Arguments call) {
        requireMicroseconds(call);
        return new CurrentTime(call.name() + "()", AtomicType.TIMESTAMP, call.zone());
    }

    @SqlFunction(
            names = "localtimestamp",
            takes = "int?",
            returns = "timestamp_ntz",
            description = "What the clock shows in the session's time zone when the query starts.",
            example = "isnull(localtimestamp()) => false")
    public static Expression localTimestamp(Arguments call) {
        requireMicroseconds(call);
        return new CurrentTime("localtimestamp()", AtomicType.TIMESTAMP_NTZ, call.zone());
    }

    private static void requireMicroseconds(Arguments call) {
        if (call.size() > 0 && !call.constant(0).equals(Literal.of(6))) {
            throw SinterException.unsupported("timestamps of a precision other than 6");
        }
    }

    @SqlFunction(
            names = "current_timezone",
            takes = "",
            returns = "string",
            description = "The session's time zone.",
            example = "isnull(current_timezone()) => false")
    public static Expression currentTimezone(Arguments call) {
        return call.call(
                AtomicType.STRING,
                Implementation.of(
                        ZoneFunctions.class, "name", Literal.of(call.zone().getId())));
    }

    @SqlFunction(
            names = "from_utc_timestamp to_utc_timestamp",
            takes = "timestamp, string",
            returns = "timestamp",
            description = "A timestamp moved forward by a zone's offset from UTC; for to_utc_timestamp, moved back.",
            example = "from_utc_timestamp('2024-02-09 10:00:00', 'Asia/Tokyo') => 2024-02-09 19:00:00")
    public static Expression utc(Arguments call) {
        String method = call.name().startsWith("from") ? "fromUtc" : "toUtc";
        return call.call(AtomicType.TIMESTAMP, Implementation.of(ZoneFunctions.class, method));
    }

    @SqlFunction(
            names = "convert_timezone",
            takes = "string, string, timestamp_ntz",
            returns = "timestamp_ntz",
            description = "What the clock shows in the second zone when it shows a time in the first, "
                    + "which is the session's if it is left out.",
            example = "convert_timezone('Europe/Paris', 'Asia/Tokyo', '2024-07-01 10:00') => 2024-07-01 17:00:00")
    @Scalar(canFail = true)
    public static void convert(
            byte[] from, int fromOffset, int fromLength, byte[] to, int toOffset, int toLength, long wall, Value out) {
        // A holder remembers one text, so each zone has its own.
        Value[] holders = out.state instanceof Value[] kept ? kept : new Value[] {new Value(), new Value()};
        out.state = holders;
        long timestamp = zone(from, fromOffset, fromLength, holders[0]).fromWallClock(wall);
        out.low = zone(to, toOffset, toLength, holders[1]).toWallClock(timestamp);
    }

    static Zone zone(byte[] name, int offset, int length, Value holder) {
        return LastValueCache.get(holder, Zone.class, name, offset, length, Zone::named);
    }

    @SqlFunction(names = "convert_timezone", takes = "string, timestamp_ntz", returns = "timestamp_ntz")
    public static Expression convertFromSession(Arguments call) {
        Expression session = currentTimezone(new Arguments("current_timezone", List.of(), call.context()));
        return call.call(
                AtomicType.TIMESTAMP_NTZ,
                Implementation.of(ZoneFunctions.class, "convert"),
                List.of(session, call.get(0), call.get(1)));
    }

    @Scalar
    public static void name(Literal zone, Value out) {
        out.setBytes(zone.value().bytes, zone.value().offset, zone.value().length);
    }

    @Scalar(canFail = true)
    public static void fromUtc(long timestamp, byte[] zone, int offset, int length, Value out) {
        out.low = zone(zone, offset, length, out).toWallClock(timestamp);
    }

    @Scalar(canFail = true)
    public static void toUtc(long timestamp, byte[] zone, int offset, int length, Value out) {
        out.low = zone(zone, offset, length, out).fromWallClock(timestamp);
    }
}
