package dev.sinter;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Spark's names for the SQLSTATEs that Sinter uses for one kind of failure, unless the failure names another. */
@NullMarked
final class ImpliedConditions {
    private ImpliedConditions() {}

    static @Nullable String of(String sqlState) {
        return switch (sqlState) {
            case "2200E" -> "NULL_MAP_KEY";
            case "22012" -> "DIVIDE_BY_ZERO";
            case "22015" -> "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION";
            case "42605" -> "WRONG_NUM_ARGS.WITHOUT_SUGGESTION";
            case "42607" -> "NESTED_AGGREGATE_FUNCTION";
            case "42711" -> "COLUMN_ALREADY_EXISTS";
            case "42826" -> "NUM_COLUMNS_MISMATCH";
            case "42836" -> "INVALID_RECURSIVE_CTE";
            case "42845" -> "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION";
            case "42K0F" -> "INVALID_TEMP_OBJ_REFERENCE";
            case "42KD9" -> "UNABLE_TO_INFER_SCHEMA";
            case "42KDG" -> "DELTA_METADATA_MISMATCH";
            case "42P01" -> "TABLE_OR_VIEW_NOT_FOUND";
            case "42P02" -> "UNBOUND_SQL_PARAMETER";
            case "42P07" -> "TABLE_OR_VIEW_ALREADY_EXISTS";
            case "44000" -> "DELTA_REPLACE_WHERE_MISMATCH";
            case "57014" -> "OPERATION_CANCELED";
            case "P0001" -> "USER_RAISED_EXCEPTION";
            case "XX000" -> "INTERNAL_ERROR";
            default -> null;
        };
    }
}
