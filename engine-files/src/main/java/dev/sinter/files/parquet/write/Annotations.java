package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.DECIMAL_PRECISION;
import static dev.sinter.files.parquet.metadata.ThriftField.DECIMAL_SCALE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_CONVERTED_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_LOGICAL_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_PRECISION;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_SCALE;
import static dev.sinter.files.parquet.metadata.ThriftField.INTEGER_BIT_WIDTH;
import static dev.sinter.files.parquet.metadata.ThriftField.INTEGER_IS_SIGNED;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_DATE;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_DECIMAL;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_INTEGER;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_LIST;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_MAP;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_STRING;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_TIME;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_TIMESTAMP;
import static dev.sinter.files.parquet.metadata.ThriftField.LOGICAL_VARIANT;
import static dev.sinter.files.parquet.metadata.ThriftField.TIME_IS_ADJUSTED_TO_UTC;
import static dev.sinter.files.parquet.metadata.ThriftField.TIME_UNIT;
import static dev.sinter.files.parquet.metadata.ThriftField.UNIT_MICROS;
import static dev.sinter.files.parquet.metadata.ThriftField.UNIT_NANOS;
import static dev.sinter.files.parquet.metadata.ThriftField.VARIANT_SPECIFICATION_VERSION;

import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.ThriftField;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.types.TimeType;

/** Adds to a schema element its logical type, and the converted type that older readers go by. */
final class Annotations {
    private Annotations() {}

    /** The number of a converted type, and the field that stands for it in the union of logical types. */
    private enum Kind {
        STRING(0, LOGICAL_STRING),
        MAP(1, LOGICAL_MAP),
        LIST(3, LOGICAL_LIST),
        DECIMAL(5, LOGICAL_DECIMAL),
        DATE(6, LOGICAL_DATE),
        TIMESTAMP_MICROS(10, LOGICAL_TIMESTAMP),
        INT_8(15, LOGICAL_INTEGER),
        INT_16(16, LOGICAL_INTEGER);

        private final int converted;
        private final ThriftField logical;

        Kind(int converted, ThriftField logical) {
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

    static void variant(ThriftWriter element) {
        ThriftWriter version = new ThriftWriter().number(VARIANT_SPECIFICATION_VERSION, 1);
        element.struct(ELEMENT_LOGICAL_TYPE, new ThriftWriter().struct(LOGICAL_VARIANT, version));
    }

    static void primitive(ThriftWriter element, Annotation annotation) {
        ThriftWriter details = new ThriftWriter();
        int size = annotation.size();
        switch (annotation.kind()) {
            case NONE -> {}
            case NULL -> element.struct(ELEMENT_LOGICAL_TYPE, ThriftWriter.union(ThriftField.LOGICAL_UNKNOWN));
            case STRING -> annotate(element, Kind.STRING, details);
            case DATE -> annotate(element, Kind.DATE, details);
            case DECIMAL -> {
                annotate(
                        element,
                        Kind.DECIMAL,
                        details.number(DECIMAL_SCALE, annotation.scale()).number(DECIMAL_PRECISION, size));
                element.number(ELEMENT_SCALE, annotation.scale()).number(ELEMENT_PRECISION, size);
            }
            case SIGNED ->
                annotate(
                        element,
                        size == Byte.SIZE ? Kind.INT_8 : Kind.INT_16,
                        details.number(INTEGER_BIT_WIDTH, size).flag(INTEGER_IS_SIGNED, true));
            // The converted types of times would claim that they are in UTC.
            case TIME ->
                element.struct(
                        ELEMENT_LOGICAL_TYPE,
                        new ThriftWriter()
                                .struct(
                                        LOGICAL_TIME,
                                        details.flag(TIME_IS_ADJUSTED_TO_UTC, false)
                                                .struct(
                                                        TIME_UNIT,
                                                        ThriftWriter.union(
                                                                size == TimeType.MAX_PRECISION
                                                                        ? UNIT_NANOS
                                                                        : UNIT_MICROS))));
            case TIMESTAMP, TIMESTAMP_NTZ ->
                annotate(
                        element,
                        Kind.TIMESTAMP_MICROS,
                        details.flag(TIME_IS_ADJUSTED_TO_UTC, annotation.kind() == Annotation.Kind.TIMESTAMP)
                                .struct(TIME_UNIT, ThriftWriter.union(UNIT_MICROS)));
            default -> throw new IllegalArgumentException("no type is written as " + annotation);
        }
    }

    private static void annotate(ThriftWriter element, Kind kind, ThriftWriter details) {
        element.number(ELEMENT_CONVERTED_TYPE, kind.converted)
                .struct(ELEMENT_LOGICAL_TYPE, new ThriftWriter().struct(kind.logical, details));
    }
}
