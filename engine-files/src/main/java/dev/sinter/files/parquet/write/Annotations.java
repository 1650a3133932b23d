package dev.sinter.files.parquet.write;

import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;

/** Adds to a schema element its logical type, and the converted type that older readers go by. */
final class Annotations {
    private static final int CONVERTED_TYPE = 6;
    private static final int LOGICAL_TYPE = 10;

    private Annotations() {}

    /** The number of a converted type, and the field that stands for it in the union of logical types. */
    private enum Kind {
        STRING(0, 1),
        MAP(1, 2),
        LIST(3, 3),
        DECIMAL(5, 5),
        DATE(6, 6),
        TIMESTAMP_MICROS(10, 8),
        INT_8(15, 10),
        INT_16(16, 10);

        private final int converted;
        private final int logical;

        Kind(int converted, int logical) {
            this.converted = converted;
            this.logical = logical;
        }
    }

    static void list(ThriftWriter element) {
        annotate(element, Kind.LIST, new ThriftWriter());
    }

    static void map(ThriftWriter element) {
        annotate(element, Kind.MAP, new ThriftWriter());
    }

    static void primitive(ThriftWriter element, DataType type) {
        ThriftWriter details = new ThriftWriter();
        if (type instanceof DecimalType decimal) {
            annotate(element, Kind.DECIMAL, details.i32(1, decimal.scale()).i32(2, decimal.precision()));
            element.i32(7, decimal.scale()).i32(8, decimal.precision());
        } else if (type == AtomicType.STRING) {
            annotate(element, Kind.STRING, details);
        } else if (type == AtomicType.DATE) {
            annotate(element, Kind.DATE, details);
        } else if (type == AtomicType.BYTE) {
            annotate(element, Kind.INT_8, details.i8(1, Byte.SIZE).flag(2, true));
        } else if (type == AtomicType.SHORT) {
            annotate(element, Kind.INT_16, details.i8(1, Short.SIZE).flag(2, true));
        } else if (type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ) {
            ThriftWriter microseconds = new ThriftWriter().struct(2, new ThriftWriter());
            annotate(
                    element,
                    Kind.TIMESTAMP_MICROS,
                    details.flag(1, type == AtomicType.TIMESTAMP).struct(2, microseconds));
        }
    }

    private static void annotate(ThriftWriter element, Kind kind, ThriftWriter details) {
        element.i32(CONVERTED_TYPE, kind.converted)
                .struct(LOGICAL_TYPE, new ThriftWriter().struct(kind.logical, details));
    }
}
