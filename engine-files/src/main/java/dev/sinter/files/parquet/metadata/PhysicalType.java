package dev.sinter.files.parquet.metadata;

/** How a column's values are stored. */
public enum PhysicalType {
    BOOLEAN(0, 0),
    INT32(1, 4),
    INT64(2, 8),
    INT96(3, 12),
    FLOAT(4, 4),
    DOUBLE(5, 8),
    BYTE_ARRAY(6, 0),
    FIXED_LEN_BYTE_ARRAY(7, 0),
    /** Not a column, but a node that has children. */
    GROUP(-1, 0);

    /** The number that stands for it in a file. */
    public final int code;

    final int width;

    PhysicalType(int code, int width) {
        this.code = code;
        this.width = width;
    }

    static PhysicalType of(long code) {
        for (PhysicalType type : values()) {
            if (type.code == code && type != GROUP) {
                return type;
            }
        }
        throw Corruption.of("a column has the unknown physical type " + code);
    }
}
