package dev.sinter.types.ops;

import dev.sinter.datetime.JdbcTimes;
import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.sql.Date;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/** Dates. */
final class DateTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new DateTypeOps();

    private static final long FIRST_DAY = -719_162;
    private static final long LAST_DAY = 2_932_896;

    private DateTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextParsers.class, "parseDate");
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextFormatters.class, "formatDate");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        Value text = new Value();
        TextFormatters.formatDate((int) value.low, text);
        return text.string();
    }

    @Override
    public String literal(Value value, DataType type) {
        return hasPlainYear(value.low) ? label(value, type) : "date_from_unix_date(" + value.low + ")";
    }

    @Override
    public String label(Value value, DataType type) {
        return "DATE '" + text(value, type, ZoneOffset.UTC) + "'";
    }

    @Override
    public DataType parseLiteral(byte[] text, DataType named, ZoneId zone, Value out) {
        out.setLong(TextParsers.parseDate(text, 0, text.length));
        return named;
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return LocalDate.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return LocalDate.ofEpochDay(value.low);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(LocalDate.class, AtomicType.DATE, Date.class, AtomicType.DATE);
    }

    @Override
    public boolean fromJava(Object object, DataType type, Value out) {
        if (object instanceof LocalDate day) {
            out.setLong(ExactTimes.narrow(day.toEpochDay(), object, type));
            return true;
        }
        return object instanceof Date day && fromJava(JdbcTimes.day(day), type, out);
    }

    /** Whether a day is in the years 1 to 9999, which literals can have. */
    static boolean hasPlainYear(long day) {
        return day >= FIRST_DAY && day <= LAST_DAY;
    }
}
