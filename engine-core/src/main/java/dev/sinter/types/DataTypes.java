package dev.sinter.types;

import dev.sinter.SinterException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The types under Spark's names. Elements of arrays and values of maps may always be NULL, whatever is declared.
 *
 * <pre>{@code
 * DataTypes.createStructField("prices", DataTypes.createArrayType(DataTypes.createDecimalType(8, 2)), true);
 * }</pre>
 */
public final class DataTypes {
    public static final DataType NullType = AtomicType.NULL;
    public static final DataType BooleanType = AtomicType.BOOLEAN;
    public static final DataType ByteType = AtomicType.BYTE;
    public static final DataType ShortType = AtomicType.SHORT;
    public static final DataType IntegerType = AtomicType.INT;
    public static final DataType LongType = AtomicType.LONG;
    public static final DataType FloatType = AtomicType.FLOAT;
    public static final DataType DoubleType = AtomicType.DOUBLE;
    public static final DataType StringType = AtomicType.STRING;
    public static final DataType BinaryType = AtomicType.BINARY;
    public static final DataType VariantType = AtomicType.VARIANT;
    public static final DataType DateType = AtomicType.DATE;
    public static final DataType TimestampType = AtomicType.TIMESTAMP;
    public static final DataType TimestampNTZType = AtomicType.TIMESTAMP_NTZ;
    public static final DataType CalendarIntervalType = AtomicType.INTERVAL;

    private DataTypes() {}

    /** {@code decimal(10,0)}. */
    public static DecimalType createDecimalType() {
        return new DecimalType(10, 0);
    }

    public static DecimalType createDecimalType(int precision, int scale) {
        return new DecimalType(precision, scale);
    }

    public static DayTimeIntervalType createDayTimeIntervalType() {
        return DayTimeIntervalType.DAY_TO_SECOND;
    }

    public static YearMonthIntervalType createYearMonthIntervalType() {
        return YearMonthIntervalType.YEAR_TO_MONTH;
    }

    public static ArrayType createArrayType(DataType element) {
        return new ArrayType(element);
    }

    public static ArrayType createArrayType(DataType element, boolean containsNull) {
        return new ArrayType(element, containsNull);
    }

    public static MapType createMapType(DataType key, DataType value) {
        return new MapType(key, value);
    }

    public static MapType createMapType(DataType key, DataType value, boolean valueContainsNull) {
        return new MapType(key, value, valueContainsNull);
    }

    public static StructField createStructField(String name, DataType type, boolean nullable) {
        return new StructField(name, type, nullable);
    }

    public static StructField createStructField(String name, DataType type, boolean nullable, Metadata metadata) {
        return new StructField(name, type, nullable, metadata);
    }

    public static StructType createStructType(List<StructField> fields) {
        return createStructType(fields.toArray(new StructField[0]));
    }

    /** Unlike the constructor, refuses a name that repeats. */
    public static StructType createStructType(StructField[] fields) {
        Set<String> names = new HashSet<>();
        for (StructField field : fields) {
            if (!names.add(field.name())) {
                throw new SinterException("42711", "Several fields are named `" + field.name() + "`");
            }
        }
        return new StructType(fields);
    }
}
