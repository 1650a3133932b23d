package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.column.ReadOptions.Rebase;
import dev.sinter.files.parquet.metadata.Footer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** Moves old dates and timestamps from the calendar that their writer used to the one that SQL uses. */
final class WriterCalendar {
    private static final long DAY_MILLIS = 86_400_000;

    private final Rebase mode;
    private final String option;
    private final String recordedZone;
    private final ZoneId sessionZone;

    WriterCalendar(Footer footer, ReadOptions options, boolean int96) {
        Map<String, String> properties = footer.properties();
        String version = properties.get("org.apache.spark.version");
        if (footer.createdBy().startsWith("sinter")) {
            mode = Rebase.CORRECTED;
        } else if (version == null) {
            Rebase chosen = int96 ? options.int96Rebase() : options.datetimeRebase();
            boolean suspect = properties.containsKey(SparkFooterTypes.KEY)
                    && footer.createdBy().startsWith("parquet-mr");
            mode = chosen != Rebase.AUTO ? chosen : suspect ? Rebase.EXCEPTION : Rebase.CORRECTED;
        } else {
            boolean old = version.startsWith("1.") || version.startsWith("2.") || (int96 && version.startsWith("3.0."));
            String marker = int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime";
            mode = old || properties.containsKey(marker) ? Rebase.LEGACY : Rebase.CORRECTED;
        }
        option = int96 ? "int96RebaseMode" : "datetimeRebaseMode";
        recordedZone = properties.getOrDefault("org.apache.spark.timeZone", "");
        sessionZone = options.zone();
    }

    /** Whether every value stays as it is. */
    boolean isProleptic() {
        return mode == Rebase.CORRECTED;
    }

    int date(int day) {
        if (day >= ReadOptions.FIRST_SHARED_DAY || isProleptic()) {
            return day;
        }
        return (int) sameLabel(legacy(ZoneOffset.UTC, day * DAY_MILLIS)).toEpochDay();
    }

    long timestamp(long micros) {
        if (micros >= ReadOptions.FIRST_SHARED_MICROS || isProleptic()) {
            return micros;
        }
        try {
            ZoneId zone = recordedZone.isEmpty() ? sessionZone : ZoneId.of(recordedZone, ZoneId.SHORT_IDS);
            Calendar old = legacy(zone, Math.floorDiv(micros, 1000));
            ZonedDateTime time = sameLabel(old)
                    .atTime(old.get(Calendar.HOUR_OF_DAY), old.get(Calendar.MINUTE), old.get(Calendar.SECOND))
                    .atZone(zone);
            return Math.addExact(
                    Math.multiplyExact(time.toEpochSecond(), 1_000_000L), Math.floorMod(micros, 1_000_000L));
        } catch (DateTimeException | ArithmeticException e) {
            throw new SinterException("22008", "a timestamp cannot be moved from the Julian calendar", e);
        }
    }

    private Calendar legacy(ZoneId zone, long millis) {
        if (mode == Rebase.EXCEPTION) {
            throw new SinterException(
                    "22008",
                    "a date before 1582-10-15 or a timestamp before 1900 depends on the writer's calendar; set the"
                            + " option `" + option + "` to CORRECTED or LEGACY");
        }
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        calendar.setTimeInMillis(millis);
        return calendar;
    }

    /** The day of the same year, month and number. A leap day that only the Julian calendar has is March 1st. */
    private static LocalDate sameLabel(Calendar old) {
        int year = old.get(Calendar.YEAR);
        return LocalDate.of(
                        old.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year, old.get(Calendar.MONTH) + 1, 1)
                .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
