package dev.sinter.spark.convert;

import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;

/** Each of Sinter's types as Spark's, and back. */
public final class SparkTypes {
    private SparkTypes() {}

    /** Every part of the type takes NULLs, except a map's keys. */
    public static org.apache.spark.sql.types.DataType toSpark(DataType type) {
        return switch (type.kind()) {
            case NULL -> DataTypes.NullType;
            case BOOLEAN -> DataTypes.BooleanType;
            case BYTE -> DataTypes.ByteType;
            case SHORT -> DataTypes.ShortType;
            case INT -> DataTypes.IntegerType;
            case LONG -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case STRING -> DataTypes.StringType;
            case BINARY -> DataTypes.BinaryType;
            case VARIANT -> DataTypes.VariantType;
            case DATE -> DataTypes.DateType;
            case TIME -> new org.apache.spark.sql.types.TimeType(((TimeType) type).precision());
            case TIMESTAMP -> DataTypes.TimestampType;
            case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
            case CALENDAR_INTERVAL -> DataTypes.CalendarIntervalType;
            case DECIMAL -> {
                DecimalType decimal = (DecimalType) type;
                yield DataTypes.createDecimalType(decimal.precision(), decimal.scale());
            }
            case DAY_TIME_INTERVAL -> {
                DayTimeIntervalType interval = (DayTimeIntervalType) type;
                yield DataTypes.createDayTimeIntervalType(code(interval.start()), code(interval.end()));
            }
            case YEAR_MONTH_INTERVAL -> {
                YearMonthIntervalType interval = (YearMonthIntervalType) type;
                yield DataTypes.createYearMonthIntervalType(code(interval.start()), code(interval.end()));
            }
            case ARRAY -> DataTypes.createArrayType(toSpark(((ArrayType) type).element()), true);
            case MAP -> {
                MapType map = (MapType) type;
                yield DataTypes.createMapType(toSpark(map.key()), toSpark(map.value()), true);
            }
            case STRUCT -> toSpark(((StructType) type).fieldList());
            case OBJECT -> throw SinterException.unsupported("sending values of the type " + type.sql() + " to Spark");
        };
    }

    /** Columns that all take NULLs. One of {@code char(n)} or {@code varchar(n)} is a string, as it is in a query. */
    public static org.apache.spark.sql.types.StructType toSpark(List<Field> fields) {
        StructField[] converted = new StructField[fields.size()];
        for (int i = 0; i < converted.length; i++) {
            Field field = fields.get(i);
            converted[i] = new StructField(field.name(), toSpark(field.type()), true, Metadata.empty());
        }
        return new org.apache.spark.sql.types.StructType(converted);
    }

    /** Refuses a type that Sinter lacks, and a string with a collation, which would compare differently here. */
    public static DataType toSinter(org.apache.spark.sql.types.DataType type) {
        if (type instanceof StringType text && text.isUTF8BinaryCollation()) {
            return AtomicType.STRING;
        }
        if (type instanceof org.apache.spark.sql.types.DecimalType decimal && decimal.scale() >= 0) {
            return new DecimalType(decimal.precision(), decimal.scale());
        }
        if (type instanceof org.apache.spark.sql.types.TimeType time) {
            return new TimeType(time.precision());
        }
        if (type instanceof org.apache.spark.sql.types.DayTimeIntervalType interval) {
            DayTimeIntervalType.Unit[] units = DayTimeIntervalType.Unit.values();
            return new DayTimeIntervalType(units[interval.startField()], units[interval.endField()]);
        }
        if (type instanceof org.apache.spark.sql.types.YearMonthIntervalType interval) {
            YearMonthIntervalType.Unit[] units = YearMonthIntervalType.Unit.values();
            return new YearMonthIntervalType(units[interval.startField()], units[interval.endField()]);
        }
        if (type instanceof org.apache.spark.sql.types.ArrayType array) {
            return new ArrayType(toSinter(array.elementType()));
        }
        if (type instanceof org.apache.spark.sql.types.MapType map) {
            return new MapType(toSinter(map.keyType()), toSinter(map.valueType()));
        }
        if (type instanceof org.apache.spark.sql.types.StructType struct) {
            return new StructType(toSchema(struct).fields());
        }
        for (AtomicType atomic : AtomicType.values()) {
            if (toSpark(atomic).equals(type)) {
                return atomic;
            }
        }
        String name = type instanceof UserDefinedType<?> own ? own.userClass().getName() : type.simpleString();
        throw SinterException.unsupported("Spark's type " + name);
    }

    /** A table's columns, with NOT NULL and the lengths of {@code char(n)} and {@code varchar(n)}. */
    public static Schema toSchema(org.apache.spark.sql.types.StructType struct) {
        List<Field> fields = new ArrayList<>();
        for (StructField field : struct.fields()) {
            fields.add(new Field(field.name(), toSinter(field.dataType()), field.nullable(), limit(field)));
        }
        return new Schema(fields);
    }

    private static @Nullable TextLimit limit(StructField field) {
        scala.Option<org.apache.spark.sql.types.DataType> raw = CharVarcharUtils.getRawType(field.metadata());
        org.apache.spark.sql.types.DataType declared = raw.isDefined() ? raw.get() : field.dataType();
        if (declared instanceof CharType padded) {
            return new TextLimit(padded.length(), true);
        }
        return declared instanceof VarcharType varying ? new TextLimit(varying.length(), false) : null;
    }

    /** Both engines number an interval's fields from the largest. */
    @SuppressWarnings("EnumOrdinal")
    private static byte code(Enum<?> unit) {
        return (byte) unit.ordinal();
    }
}
