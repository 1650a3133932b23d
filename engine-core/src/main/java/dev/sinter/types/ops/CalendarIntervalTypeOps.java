package dev.sinter.types.ops;

import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.text.CalendarIntervalText;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/** Calendar intervals, for which Java has no class, so that their text stands for them. */
final class CalendarIntervalTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new CalendarIntervalTypeOps();

    /** {@code make_interval} takes its seconds as a decimal of 18 digits. */
    private static final long MOST_MICROS = 999_999_999_999_999_999L;

    private CalendarIntervalTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(CalendarIntervalText.class, "parse");
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(CalendarIntervalText.class, "format");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        Value text = new Value();
        CalendarIntervalText.format(value.high, value.low, text);
        return text.string();
    }

    @Override
    public String literal(Value value, DataType type) {
        return calendarInterval(CalendarIntervals.months(value.high), CalendarIntervals.days(value.high), value.low);
    }

    @Override
    public String label(Value value, DataType type) {
        return "INTERVAL '" + text(value, type, ZoneOffset.UTC) + "'";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return String.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return text(value, type, ZoneOffset.UTC);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of();
    }

    private static String calendarInterval(int months, int days, long micros) {
        long part = Math.max(-MOST_MICROS, Math.min(MOST_MICROS, micros));
        String seconds = BigDecimal.valueOf(part, 6).toPlainString();
        String made = "make_interval(0, " + months + ", 0, " + days + ", 0, 0, " + seconds + "BD)";
        return part == micros ? made : "(" + made + " + " + calendarInterval(0, 0, micros - part) + ")";
    }
}
