package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.DECIMAL_PRECISION;
import static dev.sinter.files.parquet.metadata.ThriftField.DECIMAL_SCALE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_CONVERTED_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_LOGICAL_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_NAME;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_PRECISION;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_SCALE;
import static dev.sinter.files.parquet.metadata.ThriftField.INTEGER_BIT_WIDTH;
import static dev.sinter.files.parquet.metadata.ThriftField.INTEGER_IS_SIGNED;
import static dev.sinter.files.parquet.metadata.ThriftField.TIME_IS_ADJUSTED_TO_UTC;
import static dev.sinter.files.parquet.metadata.ThriftField.TIME_UNIT;
import static dev.sinter.files.parquet.metadata.ThriftField.UNIT_MICROS;
import static dev.sinter.files.parquet.metadata.ThriftField.UNIT_MILLIS;
import static dev.sinter.files.parquet.metadata.ThriftField.UNIT_NANOS;

/**
 * What a node's values mean: its logical type, or the converted type that older writers give.
 *
 * @param size a decimal's precision, an integer's bits, or the digits of a second in a time or timestamp: 3, 6 or 9
 */
public record Annotation(Kind kind, int size, int scale) {
    /** The meanings that make a difference to a reader. */
    public enum Kind {
        NONE,
        STRING,
        LIST,
        MAP,
        MAP_KEY_VALUE,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_NTZ,
        SIGNED,
        UNSIGNED,
        INTERVAL,
        NULL,
        UUID,
        FLOAT16,
        VARIANT,
        /** Bytes in a format of their own, such as BSON or a geometry, or a logical type of a later version. */
        OPAQUE
    }

    private Annotation(Kind kind) {
        this(kind, 0, 0);
    }

    /** This annotation, or none where the format says to ignore one that does not suit the physical type. */
    Annotation on(PhysicalType type, int width) {
        int bytes = type == PhysicalType.FIXED_LEN_BYTE_ARRAY ? width : -1;
        boolean suits = switch (kind) {
            case STRING -> bytes >= 0 || type == PhysicalType.BYTE_ARRAY;
            case UUID -> bytes == 16;
            case FLOAT16 -> bytes == 2;
            case INTERVAL -> bytes == 12;
            default -> true;
        };
        return suits ? this : new Annotation(Kind.NONE);
    }

    static Annotation of(ThriftStruct element) {
        ThriftStruct logical = element.struct(ELEMENT_LOGICAL_TYPE);
        ThriftField member = logical.member();
        if (member == null) {
            return logical.isEmpty() || element.has(ELEMENT_CONVERTED_TYPE)
                    ? converted(element)
                    : new Annotation(Kind.OPAQUE);
        }
        ThriftStruct detail = logical.struct(member);
        return switch (member) {
            case LOGICAL_STRING, LOGICAL_ENUM, LOGICAL_JSON -> new Annotation(Kind.STRING);
            case LOGICAL_MAP -> new Annotation(Kind.MAP);
            case LOGICAL_LIST -> new Annotation(Kind.LIST);
            case LOGICAL_DECIMAL -> decimal(detail, element);
            case LOGICAL_DATE -> new Annotation(Kind.DATE);
            case LOGICAL_TIME -> new Annotation(Kind.TIME, digits(detail), 0);
            case LOGICAL_TIMESTAMP ->
                new Annotation(
                        detail.flag(TIME_IS_ADJUSTED_TO_UTC, true) ? Kind.TIMESTAMP : Kind.TIMESTAMP_NTZ,
                        digits(detail),
                        0);
            case LOGICAL_INTEGER ->
                new Annotation(
                        detail.flag(INTEGER_IS_SIGNED, true) ? Kind.SIGNED : Kind.UNSIGNED,
                        (int) detail.number(INTEGER_BIT_WIDTH, 0),
                        0);
            // Intervals have no logical type, so parquet-mr gives them this one.
            case LOGICAL_UNKNOWN ->
                converted(element).kind == Kind.INTERVAL ? converted(element) : new Annotation(Kind.NULL);
            case LOGICAL_UUID -> new Annotation(Kind.UUID);
            case LOGICAL_FLOAT16 -> new Annotation(Kind.FLOAT16);
            case LOGICAL_VARIANT -> new Annotation(Kind.VARIANT);
            default -> new Annotation(Kind.OPAQUE);
        };
    }

    /** The scale is given twice, for newer readers and for older ones. Some writers say 0 for none in the older place. */
    private static Annotation decimal(ThriftStruct detail, ThriftStruct element) {
        long scale = detail.number(DECIMAL_SCALE, 0);
        if (element.number(ELEMENT_PRECISION, 0) > 0 && element.number(ELEMENT_SCALE, scale) != scale) {
            throw Corruption.of("the schema gives two scales for `" + element.text(ELEMENT_NAME) + "`");
        }
        return new Annotation(Kind.DECIMAL, (int) detail.number(DECIMAL_PRECISION, 0), (int) scale);
    }

    private static int digits(ThriftStruct time) {
        ThriftField unit = time.struct(TIME_UNIT).member();
        return unit == UNIT_MILLIS ? 3 : unit == UNIT_MICROS ? 6 : unit == UNIT_NANOS ? 9 : 0;
    }

    private static Annotation converted(ThriftStruct element) {
        int code = (int) element.number(ELEMENT_CONVERTED_TYPE, -1);
        return switch (code) {
            case -1 -> new Annotation(Kind.NONE);
            case 0, 4, 19 -> new Annotation(Kind.STRING);
            case 1 -> new Annotation(Kind.MAP);
            case 2 -> new Annotation(Kind.MAP_KEY_VALUE);
            case 3 -> new Annotation(Kind.LIST);
            case 5 ->
                new Annotation(Kind.DECIMAL, (int) element.number(ELEMENT_PRECISION, 0), (int)
                        element.number(ELEMENT_SCALE, 0));
            case 6 -> new Annotation(Kind.DATE);
            case 7, 8 -> new Annotation(Kind.TIME, code == 7 ? 3 : 6, 0);
            case 9, 10 -> new Annotation(Kind.TIMESTAMP, code == 9 ? 3 : 6, 0);
            case 11, 12, 13, 14 -> new Annotation(Kind.UNSIGNED, 8 << (code - 11), 0);
            case 15, 16, 17, 18 -> new Annotation(Kind.SIGNED, 8 << (code - 15), 0);
            case 21 -> new Annotation(Kind.INTERVAL);
            default -> new Annotation(Kind.OPAQUE);
        };
    }
}
