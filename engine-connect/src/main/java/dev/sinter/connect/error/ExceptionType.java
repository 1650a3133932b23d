package dev.sinter.connect.error;

import dev.sinter.SinterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exceptions that Spark's clients throw. A client is sent the names of a class and of its superclasses, and takes
 * the first that it knows.
 */
enum ExceptionType {
    SPARK("org.apache.spark.SparkException"),
    PYTHON("org.apache.spark.api.python.PythonException"),
    RUNTIME("org.apache.spark.SparkRuntimeException"),
    UPGRADE("org.apache.spark.SparkUpgradeException"),
    ARITHMETIC("org.apache.spark.SparkArithmeticException", "java.lang.ArithmeticException"),
    DATE_TIME("org.apache.spark.SparkDateTimeException", "java.time.DateTimeException"),
    NUMBER_FORMAT("org.apache.spark.SparkNumberFormatException", "java.lang.NumberFormatException"),
    ILLEGAL_ARGUMENT("org.apache.spark.SparkIllegalArgumentException", "java.lang.IllegalArgumentException"),
    NO_SUCH_ELEMENT("org.apache.spark.SparkNoSuchElementException", "java.util.NoSuchElementException"),
    ARRAY_INDEX_OUT_OF_BOUNDS(
            "org.apache.spark.SparkArrayIndexOutOfBoundsException", "java.lang.ArrayIndexOutOfBoundsException"),
    UNSUPPORTED_OPERATION(
            "org.apache.spark.SparkUnsupportedOperationException", "java.lang.UnsupportedOperationException"),
    ANALYSIS("org.apache.spark.sql.AnalysisException"),
    PARSE("org.apache.spark.sql.catalyst.parser.ParseException", ANALYSIS),
    NO_SUCH_TABLE("org.apache.spark.sql.catalyst.analysis.NoSuchTableException", ANALYSIS),
    NO_SUCH_SCHEMA("org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException", ANALYSIS),
    TABLE_EXISTS("org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException", ANALYSIS),
    TEMPORARY_TABLE_EXISTS("org.apache.spark.sql.catalyst.analysis.TempTableAlreadyExistsException", ANALYSIS),
    SCHEMA_EXISTS("org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException", ANALYSIS);

    private final String name;
    private final @Nullable String parent;

    ExceptionType(String name) {
        this.name = name;
        parent = null;
    }

    ExceptionType(String name, String parent) {
        this.name = name;
        this.parent = parent;
    }

    ExceptionType(String name, ExceptionType parent) {
        this(name, parent.name);
    }

    List<String> classes() {
        return parent == null ? List.of(name) : List.of(name, parent);
    }

    static ExceptionType of(SinterException failure) {
        String condition = failure.condition();
        if (condition == null) {
            // Programs catch AnalysisException to learn that a table is missing, which must not hide a refusal.
            return failure.sqlState().equals("0A000") ? UNSUPPORTED_OPERATION : ofState(failure.sqlState());
        }
        if (condition.equals("CAST_INVALID_INPUT")) {
            return ofCastTo(failure.parameters().getOrDefault("targetType", ""));
        }
        ExceptionType type = ofCondition(condition);
        if (type == null) {
            type = ofCondition(condition.split("\\.", 2)[0]);
        }
        return type != null ? type : ofState(failure.sqlState());
    }

    private static ExceptionType ofCastTo(String type) {
        if (type.startsWith("date") || type.startsWith("time")) {
            return DATE_TIME;
        }
        return type.equals("boolean") ? RUNTIME : NUMBER_FORMAT;
    }

    /** Only the conditions whose SQLSTATE would suggest another exception. */
    private static @Nullable ExceptionType ofCondition(String condition) {
        return switch (condition) {
            case "TABLE_OR_VIEW_NOT_FOUND" -> NO_SUCH_TABLE;
            case "SCHEMA_NOT_FOUND" -> NO_SUCH_SCHEMA;
            case "TABLE_OR_VIEW_ALREADY_EXISTS" -> TABLE_EXISTS;
            case "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS" -> TEMPORARY_TABLE_EXISTS;
            case "SCHEMA_ALREADY_EXISTS" -> SCHEMA_EXISTS;
            case "SQL_CONF_NOT_FOUND" -> NO_SUCH_ELEMENT;
            case "PYTHON_EXCEPTION" -> PYTHON;
            case "INCONSISTENT_BEHAVIOR_CROSS_VERSION" -> UPGRADE;
            case "INVALID_ARRAY_INDEX", "INVALID_ARRAY_INDEX_IN_ELEMENT_AT" -> ARRAY_INDEX_OUT_OF_BOUNDS;
            case "DATETIME_FIELD_OUT_OF_BOUNDS" -> DATE_TIME;
            case "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE" -> UNSUPPORTED_OPERATION;
            case "PATH_NOT_FOUND", "DELTA_FAILED_TO_MERGE_FIELDS", "DELTA_VERSION_NOT_FOUND", "CANNOT_PARSE_INTERVAL" ->
                ANALYSIS;
            case "PARSE_SYNTAX_ERROR",
                    "PARSE_EMPTY_STATEMENT",
                    "DATATYPE_MISSING_SIZE",
                    "DUPLICATED_CTE_NAMES",
                    "INVALID_ESC",
                    "INVALID_INTERVAL_FORMAT",
                    "INVALID_NUMERIC_LITERAL_RANGE",
                    "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
                    "INVALID_TABLESAMPLE_FRACTION",
                    "INVALID_TYPED_LITERAL",
                    "UNSUPPORTED_DATATYPE",
                    "UNSUPPORTED_TYPED_LITERAL" -> PARSE;
            case "CONVERSION_INVALID_INPUT",
                    "ILLEGAL_DAY_OF_WEEK",
                    "INVALID_DATETIME_PATTERN",
                    "INVALID_FORMAT.MISMATCH_INPUT" -> ILLEGAL_ARGUMENT;
            case "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
                    "INVALID_INDEX_OF_ZERO",
                    "INVALID_PARAMETER_VALUE.LENGTH",
                    "INVALID_PARAMETER_VALUE.PATTERN",
                    "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
                    "INVALID_PARAMETER_VALUE.START",
                    "INVALID_VARIANT_CAST",
                    "LOCATION_ALREADY_EXISTS",
                    "MALFORMED_CHARACTER_CODING",
                    "VARIANT_DUPLICATE_KEY" -> RUNTIME;
            case "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
                    "FAILED_READ_FILE",
                    "MALFORMED_RECORD_IN_PARSING",
                    "RECURSION_LEVEL_LIMIT_EXCEEDED" -> SPARK;
            default -> null;
        };
    }

    private static ExceptionType ofState(String state) {
        return switch (state) {
            case "22003", "22008", "22012", "22015" -> ARITHMETIC;
            case "22007", "22009" -> DATE_TIME;
            case "22006", "22022", "22023", "22029", "22546", "22P02", "42616" -> ILLEGAL_ARGUMENT;
            case "22004", "2200E", "23001", "23502", "23505", "P0001" -> RUNTIME;
            case "0A000", "07001", "07501", "21S01", "2BP01", "3F000", "44000", "46110", "51024", "F0000", "KD000" ->
                ANALYSIS;
            case "42501" -> SPARK;
            default -> state.startsWith("42") ? ANALYSIS : SPARK;
        };
    }
}
