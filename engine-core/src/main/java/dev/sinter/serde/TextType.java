package dev.sinter.serde;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How CSV and JSON hold the values of a SQL type. {@link #of} is the one mapping: a new type whose text is that of its
 * cast needs only to join the case for {@link #CAST}.
 */
public enum TextType {
    NULL,
    BOOLEAN,
    INTEGER,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    /** Base64 in JSON. */
    BINARY,
    DATE("dateFormat"),
    TIMESTAMP("timestampFormat"),
    /** A timestamp whose text must name no zone. */
    LOCAL_TIMESTAMP("timestampNTZFormat"),
    /** Text as a cast reads and writes it, which is a string in JSON. Inference never gives such a type. */
    CAST,
    /** As {@link #CAST}, but not read from CSV files. */
    CALENDAR_INTERVAL,
    NESTED,
    /** Has no text. */
    OPAQUE;

    /** The types that have a {@link #patternOption}, in the order in which inference tries their patterns. */
    public static final List<DataType> DATETIMES =
            List.of(AtomicType.DATE, AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ);

    private final @Nullable String patternOption;

    TextType() {
        this(null);
    }

    TextType(@Nullable String patternOption) {
        this.patternOption = patternOption;
    }

    public static TextType of(DataType type) {
        return switch (type.kind()) {
            case NULL -> NULL;
            case BOOLEAN -> BOOLEAN;
            case BYTE, SHORT, INT, LONG -> INTEGER;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case DECIMAL -> DECIMAL;
            case STRING -> STRING;
            case BINARY -> BINARY;
            case DATE -> DATE;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_NTZ -> LOCAL_TIMESTAMP;
            case DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL -> CAST;
            case CALENDAR_INTERVAL -> CALENDAR_INTERVAL;
            case ARRAY, MAP, STRUCT -> NESTED;
            case OBJECT -> OPAQUE;
        };
    }

    /** Whether an option may give a pattern for the text, and detection knows other spellings of it. */
    public boolean isDatetime() {
        return patternOption != null;
    }

    /** The name of the option that gives a datetime's pattern. */
    public String patternOption() {
        return Objects.requireNonNull(patternOption);
    }

    /** Reads a datetime by a pattern, as the number that stores it. */
    public long parse(DatetimePattern pattern, byte[] bytes, int offset, int length, Zone zone) {
        if (this == DATE) {
            return pattern.parseDate(bytes, offset, length);
        }
        return this == TIMESTAMP
                ? pattern.parse(bytes, offset, length, zone)
                : pattern.parseWithoutZone(bytes, offset, length);
    }

    /** Writes a datetime by a pattern. */
    void format(DatetimePattern pattern, long value, Zone zone, Value out) {
        if (this == DATE) {
            pattern.formatDate((int) value, out);
        } else {
            pattern.format(value, this == TIMESTAMP ? zone : Zone.UTC, out);
        }
    }
}
