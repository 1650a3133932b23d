package dev.sinter.function.conversion;

import dev.sinter.cast.Casts;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;

/** Casts that are written as a function with the type's name. */
public final class CastFunctions {
    public static final String NAMES =
            "boolean tinyint smallint int bigint float double decimal string binary date timestamp";

    private CastFunctions() {}

    @SqlFunction(
            names = "boolean",
            takes = "any",
            returns = "boolean",
            description = "The value cast to boolean.",
            example = "boolean('yes') => true")
    public static Expression asBoolean(Arguments call) {
        return cast(call, AtomicType.BOOLEAN);
    }

    @SqlFunction(
            names = "tinyint",
            takes = "any",
            returns = "tinyint",
            description = "The value cast to tinyint.",
            example = "tinyint('7') => 7")
    public static Expression asTinyint(Arguments call) {
        return cast(call, AtomicType.BYTE);
    }

    @SqlFunction(
            names = "smallint",
            takes = "any",
            returns = "smallint",
            description = "The value cast to smallint.",
            example = "smallint('7') => 7")
    public static Expression asSmallint(Arguments call) {
        return cast(call, AtomicType.SHORT);
    }

    @SqlFunction(
            names = "int",
            takes = "any",
            returns = "int",
            description = "The value cast to int.",
            example = "int(7.9) => 7")
    public static Expression asInt(Arguments call) {
        return cast(call, AtomicType.INT);
    }

    @SqlFunction(
            names = "bigint",
            takes = "any",
            returns = "bigint",
            description = "The value cast to bigint.",
            example = "bigint('7') => 7")
    public static Expression asBigint(Arguments call) {
        return cast(call, AtomicType.LONG);
    }

    @SqlFunction(
            names = "float",
            takes = "any",
            returns = "float",
            description = "The value cast to float.",
            example = "float(7) => 7.0")
    public static Expression asFloat(Arguments call) {
        return cast(call, AtomicType.FLOAT);
    }

    @SqlFunction(
            names = "double",
            takes = "any",
            returns = "double",
            description = "The value cast to double.",
            example = "double('1e3') => 1000.0")
    public static Expression asDouble(Arguments call) {
        return cast(call, AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "decimal",
            takes = "any",
            returns = "decimal",
            description = "The value cast to decimal(10,0).",
            example = "decimal(7.5) => 8")
    public static Expression asDecimal(Arguments call) {
        return cast(call, new DecimalType(10, 0));
    }

    @SqlFunction(
            names = "string",
            takes = "any",
            returns = "string",
            description = "The value cast to string.",
            example = "string(7) => 7")
    public static Expression asString(Arguments call) {
        return cast(call, AtomicType.STRING);
    }

    @SqlFunction(
            names = "binary",
            takes = "any",
            returns = "binary",
            description = "The value cast to binary.",
            example = "binary('ab') => ab")
    public static Expression asBinary(Arguments call) {
        return cast(call, AtomicType.BINARY);
    }

    @SqlFunction(
            names = "date",
            takes = "any",
            returns = "date",
            description = "The value cast to date.",
            example = "date('2024-2-9') => 2024-02-09")
    public static Expression asDate(Arguments call) {
        return cast(call, AtomicType.DATE);
    }

    @SqlFunction(
            names = "timestamp",
            takes = "any",
            returns = "timestamp",
            description = "The value cast to timestamp.",
            example = "timestamp('2024-02-09T10:30') => 2024-02-09 10:30:00")
    public static Expression asTimestamp(Arguments call) {
        return cast(call, AtomicType.TIMESTAMP);
    }

    private static Expression cast(Arguments call, DataType type) {
        if (!Casts.exists(call.type(0), type, call.dialect())) {
            throw call.mismatch("there is no such cast").named("DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION");
        }
        return call.cast(0, type);
    }
}
