package dev.sinter.files.csv.write;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.text.CalendarIntervalText;
import dev.sinter.text.IntervalText;
import dev.sinter.text.TextFormatters;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Spells the values of one column, in UTF-8 and without quotes. */
@FunctionalInterface
interface FieldText {
    /** The patterns that options give, and the zone of timestamps. */
    record Patterns(
            @Nullable DatetimePattern date,
            @Nullable DatetimePattern timestamp,
            @Nullable DatetimePattern withoutZone,
            ZoneId zone) {}

    /** Points {@code out}, which the column keeps between rows, at the text of a value that is not NULL. */
    void spell(Value value, Value out);

    static FieldText of(DataType type, Patterns patterns) {
        if (type instanceof DecimalType decimal) {
            int scale = decimal.scale();
            return type.layout() == Layout.WIDE
                    ? (value, out) -> TextFormatters.formatWideDecimal(value.high, value.low, scale, out)
                    : (value, out) -> TextFormatters.formatDecimal(value.low, scale, out);
        }
        if (!(type instanceof AtomicType atomic)) {
            return (value, out) -> out.setString(IntervalText.literal(value.low, type));
        }
        DatetimePattern date = patterns.date();
        return switch (atomic) {
            case NULL, BOOLEAN -> (value, out) -> TextFormatters.formatBoolean(value.low != 0, out);
            case BYTE, SHORT, INT, LONG -> (value, out) -> TextFormatters.formatInteger(value.low, out);
            case FLOAT -> (value, out) -> TextFormatters.formatFloat((float) value.real, out);
            case DOUBLE -> (value, out) -> TextFormatters.formatDouble(value.real, out);
            case STRING, BINARY -> (value, out) -> out.setBytes(value.bytes, value.offset, value.length);
            case INTERVAL -> (value, out) -> CalendarIntervalText.format(value.high, value.low, out);
            case DATE ->
                date == null
                        ? (value, out) -> TextFormatters.formatDate((int) value.low, out)
                        : (value, out) -> date.formatDate((int) value.low, out);
            case TIMESTAMP -> timestamps(patterns.timestamp(), Zone.of(patterns.zone()), true);
            case TIMESTAMP_NTZ -> timestamps(patterns.withoutZone(), Zone.UTC, false);
        };
    }

    private static FieldText timestamps(@Nullable DatetimePattern pattern, Zone zone, boolean zoned) {
        return pattern != null
                ? (value, out) -> pattern.format(value.low, zone, out)
                : (value, out) -> spellTimestamp(value.low, zone, zoned, out);
    }

    /** Spark's default pattern, but with the microseconds and the offset's seconds where there are any. */
    private static void spellTimestamp(long timestamp, Zone zone, boolean zoned, Value out) {
        TextFormatters.formatTimestamp(timestamp, zone, out);
        byte[] text = out.bytes;
        int space = 0;
        while (text[space] != ' ') {
            space++;
        }
        text[space] = 'T';
        int point = space + " 00:00:00".length();
        text[point] = '.';
        int end = point + (Times.microOfSecond(timestamp) % 1000 == 0 ? 4 : 7);
        Arrays.fill(text, Math.max(out.length, point + 1), end, (byte) '0');
        int offset = zone.offsetSeconds(timestamp);
        if (zoned && offset == 0) {
            text[end++] = 'Z';
        } else if (zoned) {
            end = pair(text, end, offset < 0 ? '-' : '+', Math.abs(offset) / 3600);
            end = pair(text, end, ':', Math.abs(offset) / 60 % 60);
            end = offset % 60 == 0 ? end : pair(text, end, ':', Math.abs(offset) % 60);
        }
        out.setBytes(text, 0, end);
    }

    private static int pair(byte[] text, int at, char before, int value) {
        text[at] = (byte) before;
        text[at + 1] = (byte) ('0' + value / 10);
        text[at + 2] = (byte) ('0' + value % 10);
        return at + 3;
    }
}
