package dev.sinter.jdbc;

import dev.sinter.result.JavaValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;

/** The objects that {@code getObject} gives. */
final class JdbcObjects {
    private JdbcObjects() {}

    /** Takes a value as {@link JavaValues} gives it. */
    static Object of(Object value, DataType type, SinterConnection connection, ZoneId zone) throws SQLException {
        if (type instanceof ArrayType array) {
            return new SinterArray((List<?>) value, array.element(), connection, zone);
        }
        if (type instanceof StructType struct) {
            return new SinterStruct((List<?>) value, struct, connection, zone);
        }
        return Conversions.convert(value, JdbcType.of(type).javaClass(), zone);
    }
}
