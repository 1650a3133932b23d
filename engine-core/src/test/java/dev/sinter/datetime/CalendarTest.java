package dev.sinter.datetime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CalendarTest {
    @Property(seed = "1", tries = 2000)
    void anyDateAgreesWithJavaTime(@ForAll int days, @ForAll short months) {
        check(days);
        assertThat(Dates.addMonths(days, months))
                .isEqualTo(LocalDate.ofEpochDay(days).plusMonths(months).toEpochDay());
    }

    @Test
    void everyDayAroundACenturyAndAtBothEndsAgreesWithJavaTime() {
        for (int days = 0; days < 800; days++) {
            check((int) Dates.of(1899, 6, 1) + days);
            check((int) Dates.of(1999, 6, 1) + days);
            check(Integer.MIN_VALUE + days);
            check(Integer.MAX_VALUE - days);
        }
    }

    private static void check(int days) {
        LocalDate date = LocalDate.ofEpochDay(days);
        assertThat(Dates.of(Dates.year(days), Dates.month(days), Dates.dayOfMonth(days)))
                .isEqualTo(days);
        assertThat(new int[] {
                    Dates.year(days),
                    Dates.month(days),
                    Dates.dayOfYear(days),
                    Dates.isoDayOfWeek(days),
                    Dates.weekOfYear(days),
                    Dates.yearOfWeek(days),
                    Dates.lengthOfMonth(date.getYear(), date.getMonthValue())
                })
                .as("%s", date)
                .containsExactly(
                        date.getYear(),
                        date.getMonthValue(),
                        date.getDayOfYear(),
                        date.getDayOfWeek().getValue(),
                        date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                        date.get(IsoFields.WEEK_BASED_YEAR),
                        date.lengthOfMonth());
    }

    @Property(seed = "2", tries = 300)
    void zonesAgreeWithJavaTimeAroundTheirTransitions(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> names = new ArrayList<>(new TreeSet<>(ZoneId.getAvailableZoneIds()));
        ZoneId id = ZoneId.of(names.get(random.nextInt(names.size())));
        Zone zone = Zone.of(id);
        for (int i = 0; i < 40; i++) {
            long near = random.nextLong(-3_000_000_000L, i % 2 == 0 ? 3_000_000_000L : 300_000_000_000L);
            ZoneOffsetTransition next = id.getRules().nextTransition(Instant.ofEpochSecond(near));
            long second =
                    (next == null ? near : next.toEpochSecond()) + random.nextInt(-4, 5) * 1800L - random.nextInt(2);
            long timestamp = second * 1_000_000 + 7;
            ZonedDateTime time = Instant.ofEpochSecond(second).atZone(id);
            assertThat(zone.wallSeconds(timestamp))
                    .isEqualTo(time.toLocalDateTime().toEpochSecond(ZoneOffset.UTC));
            assertThat(zone.startOfDay(zone.date(timestamp)))
                    .isEqualTo(time.toLocalDate().atStartOfDay(id).toEpochSecond() * 1_000_000);

            LocalDateTime wall = time.toLocalDateTime().plusMinutes(30L * random.nextInt(-2, 3));
            assertThat(zone.timestamp(wall.toEpochSecond(ZoneOffset.UTC), 7))
                    .isEqualTo(wall.atZone(id).toEpochSecond() * 1_000_000 + 7);

            int days = random.nextInt(-200, 200);
            ZonedDateTime start = wall.minusDays(days).atZone(id);
            assertThat(zone.addDays(start.toEpochSecond() * 1_000_000, days))
                    .isEqualTo(start.plusDays(days).toEpochSecond() * 1_000_000);
        }
    }

    @Test
    void theFirstAndLastTimestampsSurviveTheWallClock() {
        Zone zone = Zone.of(ZoneId.of("America/New_York"));
        for (long timestamp : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertThat(zone.addDays(timestamp, 0)).isEqualTo(timestamp);
            assertThatThrownBy(() -> zone.addDays(timestamp, Long.signum(timestamp)))
                    .hasMessageContaining("22008");
        }
    }
}
