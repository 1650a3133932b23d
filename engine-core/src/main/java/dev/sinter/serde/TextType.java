package dev.sinter.serde;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import dev.sinter.types.TypeKind;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
    DATE,
    TIMESTAMP,
    /** A timestamp whose text must name no zone. */
    LOCAL_TIMESTAMP,
    /** Text as a cast reads and writes it, which is a string in JSON. Inference never gives such a type. */
    CAST,
    /** As {@link #CAST}, but not read from CSV files. */
    CALENDAR_INTERVAL,
    NESTED,
    /** Any JSON value, or in CSV whatever a field looks like. */
    VARIANT,
    /** Has no text. */
    OPAQUE;

    /** The types that inference can give by their patterns, in the order in which it tries them. */
    public static final List<DataType> DATETIMES =
            List.of(AtomicType.DATE, AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ);

    /** The option that gives the pattern for each kind that can have one. */
    private static final Map<TypeKind, String> PATTERN_OPTIONS = Map.of(
            TypeKind.DATE,
            "dateFormat",
            TypeKind.TIME,
            "timeFormat",
            TypeKind.TIMESTAMP,
            "timestampFormat",
            TypeKind.TIMESTAMP_NTZ,
            "timestampNTZFormat");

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
            case TIME, DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL -> CAST;
            case CALENDAR_INTERVAL -> CALENDAR_INTERVAL;
            case ARRAY, MAP, STRUCT -> NESTED;
            case VARIANT -> VARIANT;
            case OBJECT -> OPAQUE;
        };
    }

    /** Whether detection knows other spellings of the text. */
    public boolean isDatetime() {
        return this == DATE || this == TIMESTAMP || this == LOCAL_TIMESTAMP;
    }

    /** The name of the option that gives a type's pattern, if it can have one. */
    public static @Nullable String patternOption(DataType type) {
        return PATTERN_OPTIONS.get(type.kind());
    }

    public static List<String> patternOptions() {
        List<String> names = new ArrayList<>(PATTERN_OPTIONS.values());
        Collections.sort(names);
        return names;
    }

    /** Reads a value by a pattern, as the number that stores it. */
    public static long parse(DataType type, DatetimePattern pattern, byte[] bytes, int offset, int length, Zone zone) {
        if (type == AtomicType.DATE) {
            return pattern.parseDate(bytes, offset, length);
        } else if (type instanceof TimeType time) {
            return pattern.parseTime(bytes, offset, length, time);
        }
        return type == AtomicType.TIMESTAMP
                ? pattern.parse(bytes, offset, length, zone)
                : pattern.parseWithoutZone(bytes, offset, length);
    }

    /** Writes a value by a pattern. */
    static void format(DataType type, DatetimePattern pattern, long value, Zone zone, Value out) {
        if (type == AtomicType.DATE) {
            pattern.formatDate((int) value, out);
        } else if (type instanceof TimeType) {
            pattern.formatTime(value, out);
        } else {
            pattern.format(value, type == AtomicType.TIMESTAMP ? zone : Zone.UTC, out);
        }
    }
}
