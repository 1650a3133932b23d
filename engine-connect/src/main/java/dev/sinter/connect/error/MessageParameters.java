package dev.sinter.connect.error;

import dev.sinter.SinterException;
import dev.sinter.tree.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of the common conditions. Spark's JVM client ignores the message of most exceptions: it looks their
 * condition up among its own templates, and fails if it lacks the template or is not sent one of its parameters.
 */
final class MessageParameters {
    private static final String ANSI = "\"spark.sql.ansi.enabled\"";

    private MessageParameters() {}

    /** All that the template of the failure's condition needs, or null if that is not known. */
    static @Nullable Map<String, String> of(SinterException failure) {
        String condition = failure.condition();
        List<String> names = condition == null ? null : namesFor(condition);
        if (condition == null || names == null) {
            return null;
        }
        Map<String, String> known = new HashMap<>(implied(condition, failure));
        known.putAll(failure.parameters());
        Map<String, String> parameters = new TreeMap<>();
        for (String name : names) {
            String value = known.get(name);
            if (value == null) {
                return null;
            }
            parameters.put(name, asSparkWritesIt(name, value));
        }
        return parameters;
    }

    /** The conditions listed here are in every client since 4.0, which was the first to use templates. */
    private static @Nullable List<String> namesFor(String condition) {
        return switch (condition) {
            case "MISSING_GROUP_BY", "NULL_MAP_KEY", "INVALID_INDEX_OF_ZERO", "NESTED_AGGREGATE_FUNCTION" -> List.of();
            case "PARSE_SYNTAX_ERROR" -> List.of("error", "hint");
            case "UNSUPPORTED_DATATYPE" -> List.of("typeName");
            case "UNRESOLVED_COLUMN.WITH_SUGGESTION" -> List.of("objectName", "proposal");
            case "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION" -> List.of("objectName");
            case "UNRESOLVED_USING_COLUMN_FOR_JOIN" -> List.of("colName", "side", "suggestion");
            case "UNRESOLVED_ROUTINE" -> List.of("routineName", "searchPath");
            case "AMBIGUOUS_REFERENCE" -> List.of("name", "referenceNames");
            case "AMBIGUOUS_COLUMN_REFERENCE", "CANNOT_RESOLVE_DATAFRAME_COLUMN" -> List.of("name");
            case "FIELD_NOT_FOUND" -> List.of("fieldName", "fields");
            case "COLUMN_ALREADY_EXISTS" -> List.of("columnName");
            case "TABLE_OR_VIEW_NOT_FOUND" -> List.of("relationName", "searchPath");
            case "TABLE_OR_VIEW_ALREADY_EXISTS", "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS" -> List.of("relationName");
            case "SCHEMA_NOT_FOUND", "SCHEMA_ALREADY_EXISTS", "SCHEMA_NOT_EMPTY" -> List.of("schemaName");
            case "PATH_NOT_FOUND" -> List.of("path");
            case "PATH_ALREADY_EXISTS" -> List.of("outputPath");
            case "UNABLE_TO_INFER_SCHEMA" -> List.of("format");
            case "SQL_CONF_NOT_FOUND" -> List.of("sqlConf");
            case "MISSING_AGGREGATION" -> List.of("expression", "expressionAnyValue");
            case "NUM_COLUMNS_MISMATCH" ->
                List.of("operator", "firstNumColumns", "invalidOrdinalNum", "invalidNumColumns");
            case "WRONG_NUM_ARGS.WITHOUT_SUGGESTION" -> List.of("functionName", "expectedNum", "actualNum", "docroot");
            case "DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES" -> List.of("sqlExpr", "left", "right");
            case "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION" -> List.of("sqlExpr", "srcType", "targetType");
            case "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE" ->
                List.of("sqlExpr", "paramIndex", "requiredType", "inputSql", "inputType");
            case "DATATYPE_MISMATCH.DATA_DIFF_TYPES" -> List.of("sqlExpr", "functionName", "dataType");
            case "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN" -> List.of("sqlExpr", "filter", "type");
            case "INCOMPATIBLE_COLUMN_TYPE" ->
                List.of("operator", "columnOrdinalNumber", "tableOrdinalNumber", "dataType1", "dataType2", "hint");
            case "DIVIDE_BY_ZERO" -> List.of("config");
            case "ARITHMETIC_OVERFLOW" -> List.of("message", "alternative", "config");
            case "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION" -> List.of("value", "precision", "scale", "config");
            case "CAST_INVALID_INPUT" -> List.of("expression", "sourceType", "targetType", "ansiConfig");
            case "CAST_OVERFLOW" -> List.of("value", "sourceType", "targetType", "ansiConfig");
            case "CANNOT_PARSE_TIMESTAMP" -> List.of("message", "func");
            case "INVALID_ARRAY_INDEX", "INVALID_ARRAY_INDEX_IN_ELEMENT_AT" -> List.of("indexValue", "arraySize");
            case "DUPLICATED_MAP_KEY" -> List.of("key", "mapKeyDedupPolicy");
            case "USER_RAISED_EXCEPTION" -> List.of("errorMessage");
            default -> null;
        };
    }

    /** What a failure need not state, since it is the same each time or is in the failure already. */
    private static Map<String, String> implied(String condition, SinterException failure) {
        String reason = failure.reason();
        return switch (condition) {
            case "PARSE_SYNTAX_ERROR" -> Map.of("error", place(failure.origin()), "hint", ": " + reason);
            case "TABLE_OR_VIEW_NOT_FOUND", "UNRESOLVED_ROUTINE" ->
                Map.of("searchPath", "[the session, the current schema]");
            case "WRONG_NUM_ARGS.WITHOUT_SUGGESTION" -> Map.of("docroot", "https://spark.apache.org/docs/latest");
            case "INCOMPATIBLE_COLUMN_TYPE" -> Map.of("tableOrdinalNumber", "later", "hint", "");
            case "DIVIDE_BY_ZERO" -> Map.of("config", ANSI);
            case "ARITHMETIC_OVERFLOW" -> Map.of("message", reason, "alternative", "", "config", ANSI);
            case "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION" ->
                digits(failure.parameters().getOrDefault("targetType", ""));
            case "CAST_INVALID_INPUT", "CAST_OVERFLOW" -> Map.of("sourceType", "numeric", "ansiConfig", ANSI);
            case "CANNOT_PARSE_TIMESTAMP" -> Map.of("message", reason, "func", "`try_to_timestamp`");
            case "DUPLICATED_MAP_KEY" -> Map.of("mapKeyDedupPolicy", "\"spark.sql.mapKeyDedupPolicy\"");
            case "USER_RAISED_EXCEPTION" -> Map.of("errorMessage", reason);
            default -> Map.of();
        };
    }

    private static String place(@Nullable Origin origin) {
        if (origin == null) {
            return "the text";
        }
        String fragment = ErrorReport.fragment(origin);
        return fragment.isEmpty() ? "end of input" : "'" + fragment + "'";
    }

    private static Map<String, String> digits(String decimalType) {
        String[] parts = decimalType.split("[(,)]", -1);
        return parts.length == 4 ? Map.of("precision", parts[1], "scale", parts[2], "config", ANSI) : Map.of();
    }

    private static String asSparkWritesIt(String name, String value) {
        return switch (name) {
            case "sourceType",
                    "srcType",
                    "targetType",
                    "left",
                    "right",
                    "typeName",
                    "type",
                    "inputType",
                    "requiredType",
                    "dataType1",
                    "dataType2" -> '"' + value.toUpperCase(Locale.ROOT) + '"';
            case "sqlExpr", "inputSql", "filter", "sqlConf" -> '"' + value + '"';
            default -> value;
        };
    }
}
