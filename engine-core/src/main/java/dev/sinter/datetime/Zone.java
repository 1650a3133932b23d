package dev.sinter.datetime;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A time zone prepared for converting between timestamps and the wall clock without allocation. The wall clock is
 * counted in seconds since its own 1970-01-01 00:00, so that no timestamp overflows on the way. As in Spark, a time in a
 * gap moves forward by the gap's length, and one in an overlap takes the earlier offset.
 */
public final class Zone {
    private static final long SECONDS_PER_ERA = (long) Dates.DAYS_PER_ERA * Times.SECONDS_PER_DAY;

    /** Bounded by the regions in the time zone database. */
    private static final Map<ZoneId, Zone> REGIONS = new ConcurrentHashMap<>();

    /** The zone in which a timestamp_ntz reads as it is stored. */
    public static final Zone UTC = of(ZoneOffset.UTC);

    private final ZoneId id;

    /** The second at which each transition happens. */
    private final long[] instants;

    /** The wall-clock second from which each transition's new offset is chosen: the end of its gap or overlap. */
    private final long[] walls;

    /** The offset before each transition, and after the last. */
    private final int[] offsets;

    /** Yearly rules repeat with the calendar, so the table holds one era of them, which starts here. */
    private final long cycleStart;

    private Zone(ZoneId id, ZoneRules rules) {
        this.id = id;
        List<ZoneOffsetTransition> transitions = new ArrayList<>(rules.getTransitions());
        List<ZoneOffsetTransitionRule> yearly = rules.getTransitionRules();
        if (yearly.isEmpty()) {
            cycleStart = Long.MAX_VALUE;
        } else {
            ZoneOffsetTransition last = transitions.get(transitions.size() - 1);
            int lastYear = last.getDateTimeAfter().getYear();
            cycleStart = Dates.of(lastYear + 2, 1, 1) * Times.SECONDS_PER_DAY;
            for (int year = lastYear; year <= lastYear + 402; year++) {
                for (ZoneOffsetTransitionRule rule : yearly) {
                    ZoneOffsetTransition next = rule.createTransition(year);
                    if (next.toEpochSecond() > last.toEpochSecond()) {
                        transitions.add(next);
                    }
                }
            }
        }
        instants = new long[transitions.size()];
        walls = new long[instants.length];
        offsets = new int[instants.length + 1];
        offsets[0] = rules.getOffset(Instant.MIN).getTotalSeconds();
        for (int i = 0; i < instants.length; i++) {
            instants[i] = transitions.get(i).toEpochSecond();
            offsets[i + 1] = transitions.get(i).getOffsetAfter().getTotalSeconds();
            walls[i] = instants[i] + Math.max(offsets[i], offsets[i + 1]);
        }
    }

    public static Zone of(ZoneId id) {
        Zone zone = REGIONS.get(id);
        if (zone == null) {
            zone = new Zone(id, id.getRules());
            if (zone.instants.length > 0) {
                REGIONS.put(id, zone);
            }
        }
        return zone;
    }

    /** The zone whose wall clock shows values of a type, which for a timestamp_ntz is not the session's. */
    public static Zone of(DataType type, ZoneId session) {
        return type == AtomicType.TIMESTAMP_NTZ ? UTC : of(session);
    }

    /** The zone of a region, an offset or a short name such as PST. */
    public static Zone named(String name) {
        // Spark lets an offset's hours and minutes have one digit.
        String padded = name.indexOf(':') < 0
                ? name
                : name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        try {
            return of(ZoneId.of(padded, ZoneId.SHORT_IDS));
        } catch (DateTimeException e) {
            throw new SinterException(
                            "22009", "'" + name + "' is not a time zone, such as 'Europe/Paris' or '+01:00'", e)
                    .named("INVALID_TIMEZONE");
        }
    }

    public ZoneId id() {
        return id;
    }

    /** What the wall clock shows at a timestamp, as a timestamp_ntz. */
    public long toWallClock(long timestamp) {
        return Times.micros(wallSeconds(timestamp), Times.microOfSecond(timestamp));
    }

    /** The timestamp at which the wall clock shows a timestamp_ntz. */
    public long fromWallClock(long wall) {
        return isFixed() && offsets[0] == 0 ? wall : timestamp(Times.seconds(wall), Times.microOfSecond(wall));
    }

    /** Whether the offset never changes. */
    public boolean isFixed() {
        return instants.length == 0;
    }

    /** How far the wall clock is ahead of UTC at a timestamp. */
    public int offsetSeconds(long timestamp) {
        return isFixed() ? offsets[0] : search(instants, Times.seconds(timestamp));
    }

    /** The wall clock at a timestamp. {@link Times#microOfSecond} is the same in every zone. */
    public long wallSeconds(long timestamp) {
        return Times.seconds(timestamp) + offsetSeconds(timestamp);
    }

    /** The date on the wall calendar at a timestamp. */
    public int date(long timestamp) {
        if (isFixed() && offsets[0] == 0) {
            return (int) Math.floorDiv(timestamp, Times.SECONDS_PER_DAY * 1_000_000L);
        }
        return (int) Math.floorDiv(wallSeconds(timestamp), Times.SECONDS_PER_DAY);
    }

    public int secondOfDay(long timestamp) {
        return Math.floorMod(wallSeconds(timestamp), Times.SECONDS_PER_DAY);
    }

    /** The timestamp at which the wall clock shows a time. */
    public long timestamp(long wallSeconds, int microOfSecond) {
        return Times.micros(wallSeconds - (isFixed() ? offsets[0] : search(walls, wallSeconds)), microOfSecond);
    }

    /** As {@link #timestamp(long, int)}, but in an overlap it keeps the preferred offset if that is one of the two. */
    public long timestamp(long wallSeconds, int microOfSecond, int preferredOffset) {
        long preferred = wallSeconds - preferredOffset;
        return isFixed() || search(instants, preferred) != preferredOffset
                ? timestamp(wallSeconds, microOfSecond)
                : Times.micros(preferred, microOfSecond);
    }

    /** The first instant of a date, which is the end of the gap if midnight falls in one. */
    public long startOfDay(long date) {
        long midnight = date * Times.SECONDS_PER_DAY;
        if (isFixed()) {
            return timestamp(midnight, 0);
        }
        long within = withinTable(midnight);
        int next = transitionsUpTo(walls, within);
        long start = within - offsets[next];
        boolean gap = next < instants.length && start > instants[next];
        return Times.micros((gap ? instants[next] : start) + midnight - within, 0);
    }

    /** The same time on the wall clock, some days later. */
    public long addDays(long timestamp, long days) {
        int offset = offsetSeconds(timestamp);
        long wall = Times.seconds(timestamp) + offset + days * Times.SECONDS_PER_DAY;
        return timestamp(wall, Times.microOfSecond(timestamp), offset);
    }

    private int search(long[] starts, long second) {
        return offsets[transitionsUpTo(starts, withinTable(second))];
    }

    private long withinTable(long second) {
        return second > cycleStart ? cycleStart + (second - cycleStart) % SECONDS_PER_ERA : second;
    }

    private static int transitionsUpTo(long[] starts, long second) {
        int found = Arrays.binarySearch(starts, second);
        return found >= 0 ? found + 1 : -found - 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Zone that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id.getId();
    }
}
