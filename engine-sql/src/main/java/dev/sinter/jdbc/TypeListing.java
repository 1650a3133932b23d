package dev.sinter.jdbc;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.YearMonthIntervalType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** The rows of {@code getTypeInfo}: by JDBC type, and within one the closest match first. */
final class TypeListing {
    private final ListedRows rows = new ListedRows("""
            TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:short
            CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
            AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short MAXIMUM_SCALE:short SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int NUM_PREC_RADIX:int
            """);

    private TypeListing() {}

    static ListedRows rows() {
        TypeListing types = new TypeListing();
        types.add("tinyint", AtomicType.BYTE, null, "Y", null);
        types.add("bigint", AtomicType.LONG, null, "L", null);
        types.add("binary", AtomicType.BINARY, "X'", "'", null);
        types.add("void", AtomicType.NULL, null, null, null);
        types.add("char", AtomicType.STRING, "'", "'", "length");
        types.add(
                "decimal",
                new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION),
                null,
                "BD",
                "precision,scale");
        types.add("int", AtomicType.INT, null, null, null);
        types.add("smallint", AtomicType.SHORT, null, "S", null);
        types.add("float", AtomicType.FLOAT, null, "F", null);
        types.add("double", AtomicType.DOUBLE, null, "D", null);
        types.add("string", AtomicType.STRING, "'", "'", null);
        types.add("varchar", AtomicType.STRING, "'", "'", "length");
        types.add("boolean", AtomicType.BOOLEAN, null, null, null);
        types.add("date", AtomicType.DATE, "DATE '", "'", null);
        types.add("timestamp", AtomicType.TIMESTAMP, "TIMESTAMP '", "'", null);
        types.add("timestamp_ntz", AtomicType.TIMESTAMP_NTZ, "TIMESTAMP_NTZ '", "'", null);
        types.add("map", new MapType(AtomicType.INT, AtomicType.INT), "map(", ")", null);
        types.add("interval day to second", DayTimeIntervalType.DAY_TO_SECOND, "INTERVAL '", "' DAY TO SECOND", null);
        types.add("interval year to month", YearMonthIntervalType.YEAR_TO_MONTH, "INTERVAL '", "' YEAR TO MONTH", null);
        types.add("struct", StructType.of(), "struct(", ")", null);
        types.add("array", new ArrayType(AtomicType.INT), "array(", ")", null);
        return types.rows;
    }

    private void add(
            String name, DataType type, @Nullable String prefix, @Nullable String suffix, @Nullable String parameters) {
        JdbcType described = JdbcType.of(type);
        boolean text = type == AtomicType.STRING;
        int searchable = text ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic;
        rows.add(
                name,
                name.equals("char") ? Types.CHAR : described.code(),
                described.precision(),
                prefix,
                suffix,
                parameters,
                DatabaseMetaData.typeNullable,
                text,
                type instanceof MapType ? DatabaseMetaData.typePredNone : searchable,
                false,
                false,
                false,
                null,
                type.isNumeric() ? 0 : described.scale(),
                described.scale(),
                null,
                null,
                type.isNumeric() ? 10 : null);
    }
}
