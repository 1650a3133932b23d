package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.text.DatetimeParser;
import dev.sinter.text.TextFormatters;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Timestamps with and without a time zone. */
final class TimestampTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new TimestampTypeOps();

    private TimestampTypeOps() {}

    @Override
    public DataType withParameters(DataType named, List<Integer> parameters) {
        if (!parameters.equals(List.of(6))) {
            throw SinterException.unsupported("a timestamp's precision other than 6");
        }
        return named;
    }

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return type == AtomicType.TIMESTAMP
                ? ScalarMethod.of(TextParsers.class, "parseTimestamp", Zone.of(zone))
                : ScalarMethod.of(TextParsers.class, "parseTimestampNtz");
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(TextFormatters.class, "formatTimestamp", Zone.of(type, zone));
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        Value text = new Value();
        TextFormatters.formatTimestamp(value.low, Zone.of(type, zone), text);
        return text.string();
    }

    @Override
    public String literal(Value value, DataType type) {
        return type != AtomicType.TIMESTAMP || DateTypeOps.hasPlainYear(Math.floorDiv(value.low, Times.MICROS_PER_DAY))
                ? label(value, type)
                : "timestamp_micros(" + value.low + "L)";
    }

    @Override
    public String label(Value value, DataType type) {
        return type.ddl() + " '" + text(value, type, ZoneOffset.UTC) + (type == AtomicType.TIMESTAMP ? "Z'" : "'");
    }

    @Override
    public DataType parseLiteral(byte[] text, DataType named, ZoneId zone, Value out) {
        out.setLong(DatetimeParser.timestamp(text, 0, text.length, Zone.of(named, zone), named));
        return named;
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return type == AtomicType.TIMESTAMP ? Instant.class : LocalDateTime.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return type == AtomicType.TIMESTAMP
                ? Instant.EPOCH.plus(value.low, ChronoUnit.MICROS)
                : LocalDate.EPOCH.atStartOfDay().plus(value.low, ChronoUnit.MICROS);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(
                Instant.class, AtomicType.TIMESTAMP,
                Timestamp.class, AtomicType.TIMESTAMP,
                OffsetDateTime.class, AtomicType.TIMESTAMP,
                ZonedDateTime.class, AtomicType.TIMESTAMP,
                LocalDateTime.class, AtomicType.TIMESTAMP_NTZ);
    }

    @Override
    public boolean fromJava(Object object, DataType type, Value out) {
        boolean zoned = type == AtomicType.TIMESTAMP;
        if (zoned && object instanceof Instant instant) {
            out.setLong(ExactTimes.micros(instant.getEpochSecond(), instant.getNano(), object, type));
            return true;
        } else if (!zoned && object instanceof LocalDateTime wall) {
            long seconds = wall.toEpochSecond(ZoneOffset.UTC);
            out.setLong(ExactTimes.micros(seconds, wall.get(ChronoField.NANO_OF_SECOND), object, type));
            return true;
        } else if (object instanceof Timestamp time) {
            return fromJava(zoned ? JdbcTimes.instant(time) : JdbcTimes.wallClock(time), type, out);
        } else if (object instanceof OffsetDateTime time) {
            return fromJava(time.toInstant(), type, out);
        }
        return object instanceof ZonedDateTime time && fromJava(time.toInstant(), type, out);
    }
}
