package dev.sinter.files.parquet.metadata;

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
        ThriftStruct logical = element.struct(10);
        int member = logical.member();
        if (member < 0) {
            return converted(element);
        }
        ThriftStruct detail = logical.struct(member);
        return switch (member) {
            case 1, 4, 12 -> new Annotation(Kind.STRING);
            case 2 -> new Annotation(Kind.MAP);
            case 3 -> new Annotation(Kind.LIST);
            case 5 -> new Annotation(Kind.DECIMAL, (int) detail.number(2, 0), (int) detail.number(1, 0));
            case 6 -> new Annotation(Kind.DATE);
            case 7 -> new Annotation(Kind.TIME, 3 * detail.struct(2).member(), 0);
            case 8 ->
                new Annotation(
                        detail.flag(1, true) ? Kind.TIMESTAMP : Kind.TIMESTAMP_NTZ,
                        3 * detail.struct(2).member(),
                        0);
            case 10 -> new Annotation(detail.flag(2, true) ? Kind.SIGNED : Kind.UNSIGNED, (int) detail.number(1, 0), 0);
            case 11 -> new Annotation(Kind.NULL);
            case 14 -> new Annotation(Kind.UUID);
            case 15 -> new Annotation(Kind.FLOAT16);
            case 16 -> new Annotation(Kind.VARIANT);
            default -> element.has(6) ? converted(element) : new Annotation(Kind.OPAQUE);
        };
    }

    private static Annotation converted(ThriftStruct element) {
        int code = (int) element.number(6, -1);
        return switch (code) {
            case -1 -> new Annotation(Kind.NONE);
            case 0, 4, 19 -> new Annotation(Kind.STRING);
            case 1 -> new Annotation(Kind.MAP);
            case 2 -> new Annotation(Kind.MAP_KEY_VALUE);
            case 3 -> new Annotation(Kind.LIST);
            case 5 -> new Annotation(Kind.DECIMAL, (int) element.number(8, 0), (int) element.number(7, 0));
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
