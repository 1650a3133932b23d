package dev.sinter.variant.binary;

/** A value's first byte. Its two low bits give the basic type, and the other six a primitive's type or some widths. */
final class Headers {
    /** In the four low bits of the metadata's first byte. */
    static final int VERSION = 1;

    static final int PRIMITIVE = 0;
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;

    static final int NULL = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int INT8 = 3;
    static final int DOUBLE = 7;
    static final int DECIMAL4 = 8;
    static final int DECIMAL8 = 9;
    static final int DECIMAL16 = 10;
    static final int DATE = 11;
    static final int TIMESTAMP = 12;
    static final int TIMESTAMP_NTZ = 13;
    static final int FLOAT = 14;
    static final int BINARY = 15;
    static final int STRING = 16;
    static final int TIME = 17;
    static final int TIMESTAMP_NANOS = 18;
    static final int TIMESTAMP_NTZ_NANOS = 19;
    static final int UUID = 20;

    static final int MAX_SHORT_STRING = 63;

    private static final VariantKind[] KINDS = {
        VariantKind.NULL, VariantKind.BOOLEAN, VariantKind.BOOLEAN, VariantKind.BIGINT, VariantKind.BIGINT,
        VariantKind.BIGINT, VariantKind.BIGINT, VariantKind.DOUBLE, VariantKind.DECIMAL, VariantKind.DECIMAL,
        VariantKind.DECIMAL, VariantKind.DATE, VariantKind.TIMESTAMP, VariantKind.TIMESTAMP_NTZ, VariantKind.FLOAT,
        VariantKind.BINARY, VariantKind.STRING, VariantKind.TIME, VariantKind.TIMESTAMP, VariantKind.TIMESTAMP_NTZ,
        VariantKind.UUID
    };

    private static final int[] WIDTHS = {0, 0, 0, 1, 2, 4, 8, 8, 5, 9, 17, 4, 8, 8, 4, 4, 4, 8, 8, 8, 16};

    private Headers() {}

    static int basic(byte header) {
        return header & 3;
    }

    /** A primitive's type, or a short string's length. */
    static int detail(byte header) {
        return (header & 0xFF) >>> 2;
    }

    static VariantKind kind(byte header) {
        return switch (basic(header)) {
            case PRIMITIVE -> KINDS[detail(header)];
            case SHORT_STRING -> VariantKind.STRING;
            case OBJECT -> VariantKind.OBJECT;
            default -> VariantKind.ARRAY;
        };
    }

    /** The bytes after a primitive's header; for a string or a binary value, those that hold its length. */
    static int width(int primitive) {
        return WIDTHS[primitive];
    }

    static int countWidth(byte container) {
        return (container & (basic(container) == OBJECT ? 0x40 : 0x10)) == 0 ? 1 : 4;
    }

    static int offsetWidth(byte container) {
        return (detail(container) & 3) + 1;
    }

    /** The bytes of a key's number, which an array has none of. */
    static int idWidth(byte container) {
        return basic(container) == OBJECT ? ((detail(container) >>> 2) & 3) + 1 : 0;
    }

    /** An unsigned number of 1 to 4 bytes, lowest first. One beyond an int comes out negative. */
    static int unsigned(byte[] bytes, int at, int width) {
        return width == 1 ? bytes[at] & 0xFF : (int) (signed(bytes, at, width) & (-1L >>> (64 - 8 * width)));
    }

    static long signed(byte[] bytes, int at, int width) {
        long number = bytes[at + width - 1];
        for (int i = width - 2; i >= 0; i--) {
            number = number << 8 | (bytes[at + i] & 0xFF);
        }
        return number;
    }

    /** Writes a number's low bytes, and returns the position after them. */
    static int put(byte[] bytes, int at, long number, int width) {
        for (int i = 0; i < width; i++) {
            bytes[at + i] = (byte) (number >>> (8 * i));
        }
        return at + width;
    }

    static int widthOf(int unsigned) {
        return unsigned < 1 << 8 ? 1 : unsigned < 1 << 16 ? 2 : unsigned < 1 << 24 ? 3 : 4;
    }
}
