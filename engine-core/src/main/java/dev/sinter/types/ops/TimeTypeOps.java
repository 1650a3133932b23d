package dev.sinter.types.ops;

import dev.sinter.datetime.JdbcTimes;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.text.TimeText;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Value;
import java.sql.Time;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Times of day. */
final class TimeTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new TimeTypeOps();

    private TimeTypeOps() {}

    @Override
    public @Nullable DataType withParameters(DataType named, List<Integer> parameters) {
        return parameters.size() == 1 ? new TimeType(parameters.get(0)) : null;
    }

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(TimeText.class, "parse", type);
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TimeText.class, "format");
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        Value text = new Value();
        TimeText.format(value.low, text);
        return text.string();
    }

    @Override
    public String literal(Value value, DataType type) {
        return type.equals(TimeType.DEFAULT)
                ? label(value, type)
                : "CAST(" + label(value, type) + " AS " + type.ddl() + ")";
    }

    @Override
    public String label(Value value, DataType type) {
        return "TIME '" + text(value, type, ZoneOffset.UTC) + "'";
    }

    /** A literal has microseconds, or as many more digits as are written. */
    @Override
    public DataType parseLiteral(byte[] text, DataType named, ZoneId zone, Value out) {
        int digits = Math.max(TimeType.DEFAULT.precision(), TimeText.fractionDigits(text));
        TimeType type = new TimeType(digits);
        out.setLong(TimeText.parse(text, 0, text.length, type));
        return type;
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return LocalTime.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return LocalTime.ofNanoOfDay(value.low);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(LocalTime.class, TimeType.DEFAULT, Time.class, TimeType.DEFAULT);
    }

    @Override
    public DataType narrowestType(Object object, DataType usual) {
        if (!(object instanceof LocalTime time)) {
            return usual;
        }
        int precision = TimeType.MAX_PRECISION;
        for (long rest = time.toNanoOfDay(); precision > 0 && rest % 10 == 0; rest /= 10) {
            precision--;
        }
        return new TimeType(precision);
    }

    @Override
    public boolean fromJava(Object object, DataType type, Value out) {
        if (!(object instanceof LocalTime time)) {
            return object instanceof Time old && fromJava(JdbcTimes.timeOfDay(old, TimeZone.getDefault()), type, out);
        }
        long nanos = time.toNanoOfDay();
        long kept = TimesOfDay.truncate(nanos, TimesOfDay.step((TimeType) type));
        ExactTimes.requireWhole(nanos - kept < TimesOfDay.NANOS_PER_MICRO, object, type);
        out.setLong(kept);
        return true;
    }
}
