package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.UserCode;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.Value;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Dates, timestamps and intervals, as the classes of {@code java.time} and {@code java.sql}. */
public final class TimeCodec extends Codec {
    private final TypeOps ops;

    public TimeCodec(DataType type, Class<?> javaClass, String place) {
        super(type, javaClass, place);
        ops = TypeOps.of(type);
    }

    /** The SQL type for a class, or null if this codec does not know the class. */
    public static @Nullable DataType typeOf(Class<?> javaClass) {
        boolean temporal = javaClass.getName().startsWith("java.time.")
                || javaClass.getName().startsWith("java.sql.");
        return temporal ? JavaScalars.typeOf(javaClass) : null;
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
            return;
        }
        boolean known;
        try {
            known = ops.fromJava(object, type(), out);
        } catch (SinterException refused) {
            throw refusal(refused);
        }
        if (!known) {
            throw wrongClass(object);
        }
    }

    private UserCode.Misfit refusal(SinterException refused) {
        return misfit(refused.sqlState(), "cannot be converted: " + refused.reason());
    }

    private Object checked(Supplier<Object> conversion) {
        try {
            return conversion.get();
        } catch (SinterException refused) {
            throw refusal(refused);
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (source.kind() == type().kind() && javaClass() == ops.javaClass(source)) {
            return value -> ops.toJava(value, source);
        }
        if (javaClass() == Time.class && source.kind() == type().kind()) {
            return value -> JdbcTimes.time(LocalTime.ofNanoOfDay(value.low), TimeZone.getDefault());
        }
        if (type() == AtomicType.DATE) {
            return source == AtomicType.DATE
                    ? value -> checked(() -> JdbcTimes.date(LocalDate.ofEpochDay(value.low)))
                    : null;
        }
        return Coercion.isDatetime(type()) ? timestampReader(source, zone) : null;
    }

    private @Nullable Reader timestampReader(DataType source, ZoneId zone) {
        if (source == AtomicType.TIMESTAMP) {
            return value -> fromInstant(Instant.EPOCH.plus(value.low, ChronoUnit.MICROS), zone);
        }
        if (source == AtomicType.DATE && javaClass() == Timestamp.class) {
            return value -> checked(() -> JdbcTimes.startOf(LocalDate.ofEpochDay(value.low), TimeZone.getDefault()));
        }
        if (source == AtomicType.TIMESTAMP_NTZ || source == AtomicType.DATE) {
            ChronoUnit unit = source == AtomicType.DATE ? ChronoUnit.DAYS : ChronoUnit.MICROS;
            return value -> {
                LocalDateTime wall = LocalDate.EPOCH.atStartOfDay().plus(value.low, unit);
                if (javaClass() == Timestamp.class) {
                    return checked(() -> JdbcTimes.timestamp(wall));
                }
                return javaClass() == LocalDateTime.class
                        ? wall
                        : fromInstant(wall.atZone(zone).toInstant(), zone);
            };
        }
        return null;
    }

    private Object fromInstant(Instant instant, ZoneId zone) {
        if (javaClass() == Instant.class) {
            return instant;
        } else if (javaClass() == Timestamp.class) {
            return checked(() -> JdbcTimes.timestamp(instant));
        } else if (javaClass() == LocalDateTime.class) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        return javaClass() == ZonedDateTime.class ? instant.atZone(zone) : OffsetDateTime.ofInstant(instant, zone);
    }
}
