package dev.sinter.connect.error;

import dev.sinter.SinterException;
import dev.sinter.connect.proto.FetchErrorDetailsResponse;
import dev.sinter.connect.proto.FetchErrorDetailsResponse.QueryContext;
import dev.sinter.connect.proto.FetchErrorDetailsResponse.SparkThrowable;
import dev.sinter.connect.proto.rpc.ErrorInfo;
import dev.sinter.result.TerminalText;
import dev.sinter.tree.Origin;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a client is told of one failure: a summary that fits gRPC's trailers, and the details that it then asks for. */
final class ErrorReport {
    /** Clients take 8 kB of trailers. The message is in them twice, and once with three characters for a byte. */
    private static final int SUMMARY_BYTES = 1200;

    private static final int SUMMARY_PARAMETER_CHARS = 1000;
    private static final int MESSAGE_BYTES = 32_000;
    private static final int PARAMETER_BYTES = 8_000;
    private static final int SHOWN_FRAMES = 12;

    /** Every client has this condition, whose template is only {@code <message>}. */
    private static final String FREE_TEXT = "_LEGACY_ERROR_TEMP_3100";

    private final SinterException failure;
    private final @Nullable String condition;
    private final ExceptionType type;
    private final String sqlState;
    private final @Nullable Map<String, String> parameters;
    private final String message;

    ErrorReport(SinterException failure) {
        this.failure = failure;
        condition = failure.condition();
        type = ExceptionType.of(failure);
        sqlState = sqlState(failure);
        parameters = MessageParameters.of(failure);
        message = printable(shorten(type == ExceptionType.PYTHON ? failure.reason() : message(), MESSAGE_BYTES));
    }

    /** Clients print a message as it is, and it may quote data. */
    private static String printable(String text) {
        return Arrays.stream(text.split("\t", -1))
                .map(TerminalText::escapeLines)
                .collect(Collectors.joining("\t"));
    }

    boolean isBug() {
        return sqlState.startsWith("XX");
    }

    /** The engine's SQLSTATE, but Spark's for the conditions in which the engine's is finer or has another class. */
    private static String sqlState(SinterException failure) {
        String condition = failure.condition();
        return switch (condition == null ? "" : condition.split("\\.", 2)[0]) {
            case "UNSUPPORTED_DATATYPE", "UNSUPPORTED_JOIN_TYPE", "UNSUPPORTED_TYPED_LITERAL" -> "0A000";
            case "INVALID_CONF_VALUE" -> "22022";
            case "INVALID_COLUMN_OR_FIELD_DATA_TYPE", "NOT_NULL_ASSERT_VIOLATION" -> "42000";
            case "INVALID_FORMAT" -> "42601";
            case "PARSE_EMPTY_STATEMENT" -> "42617";
            case "CANNOT_RESOLVE_DATAFRAME_COLUMN" -> "42704";
            case "PATH_NOT_FOUND" -> "42K03";
            case "UNPIVOT_REQUIRES_VALUE_COLUMNS" -> "42K0A";
            case "UNSUPPORTED_EXPR_FOR_OPERATOR" -> "42K0E";
            case "SQL_CONF_NOT_FOUND" -> "42K0I";
            case "OPERATION_CANCELED" -> "HY008";
            case "INCOMPATIBLE_DATA_FOR_TABLE" -> "KD000";
            case "ALL_PARTITION_COLUMNS_NOT_ALLOWED" -> "KD005";
            case "CONFLICTING_PARTITION_COLUMN_NAMES" -> "KD009";
            case "FAILED_READ_FILE" -> "KD001";
            default -> failure.sqlState();
        };
    }

    private String message() {
        StringBuilder text = new StringBuilder(condition == null ? "" : "[" + condition + "] ");
        String reason = failure.reason();
        boolean ended = "USER_RAISED_EXCEPTION".equals(condition) || reason.endsWith("?") || reason.endsWith(".");
        text.append(reason).append(ended ? "" : ".").append(" SQLSTATE: ").append(sqlState);
        Origin origin = failure.origin();
        if (origin != null) {
            text.append('\n').append(origin.describe());
        }
        if (isBug()) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            text.append("\nThis is a bug in Sinter. The server's log has the whole trace.");
            Arrays.stream(cause.getStackTrace())
                    .limit(SHOWN_FRAMES)
                    .forEach(frame -> text.append("\n\tat ").append(frame));
        }
        return text.toString();
    }

    /** A client runs the query again if it finds certain conditions anywhere in this text, so data may not spell them. */
    String summary() {
        String summary = shorten(message, SUMMARY_BYTES).strip();
        int own = condition == null || type == ExceptionType.PYTHON ? 0 : condition.length();
        return summary.substring(0, own)
                + summary.substring(own).replaceAll("(INVALID_CURSOR|INVALID_HANDLE)\\.", "$1 ");
    }

    ErrorInfo.Builder info() {
        ErrorInfo.Builder info = ErrorInfo.newBuilder()
                .setReason(type.classes().get(0))
                .setDomain("org.apache.spark")
                .putMetadata(
                        "classes",
                        type.classes().stream().map(ErrorReport::json).collect(Collectors.joining(",", "[", "]")))
                .putMetadata("sqlState", sqlState);
        if (condition != null) {
            StringJoiner object = new StringJoiner(",", "{", "}");
            stated().forEach((name, value) -> object.add(json(name) + ":" + json(value)));
            info.putMetadata("errorClass", condition);
            info.putMetadata("messageParameters", object.length() > SUMMARY_PARAMETER_CHARS ? "{}" : object.toString());
        }
        return info;
    }

    /**
     * PySpark takes the message from here and the condition from {@link #info()}. The JVM client takes only the
     * condition, and makes a message of it. So it gets the true condition if its template can be filled, with Sinter's
     * message as the cause, and otherwise a condition whose message is Sinter's.
     */
    FetchErrorDetailsResponse details() {
        boolean usesTemplate = type != ExceptionType.SPARK && type != ExceptionType.PYTHON;
        FetchErrorDetailsResponse.Builder details =
                FetchErrorDetailsResponse.newBuilder().setRootErrorIdx(0);
        if (!usesTemplate) {
            details.addErrors(error(type, condition, stated()));
        } else if (parameters == null) {
            details.addErrors(error(type, FREE_TEXT, Map.of("message", message)));
        } else {
            details.addErrors(error(type, condition, stated()).setCauseIdx(1));
            details.addErrors(error(ExceptionType.SPARK, condition, Map.of()));
        }
        return details.build();
    }

    private Map<String, String> stated() {
        return (parameters == null ? failure.parameters() : parameters)
                .entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> printable(shorten(entry.getValue(), PARAMETER_BYTES))));
    }

    private FetchErrorDetailsResponse.Error.Builder error(
            ExceptionType kind, @Nullable String name, Map<String, String> values) {
        SparkThrowable.Builder throwable =
                SparkThrowable.newBuilder().setSqlState(sqlState).putAllMessageParameters(values);
        if (name != null) {
            throwable.setErrorClass(name);
        }
        Origin origin = failure.origin();
        if (origin != null) {
            // The JVM client prints the summary after a message, and free text has the place in it already.
            throwable.addQueryContexts(QueryContext.newBuilder()
                    .setContextType(QueryContext.ContextType.SQL)
                    .setStartIndex(origin.start())
                    .setStopIndex(origin.end() - 1)
                    .setFragment(shorten(fragment(origin), PARAMETER_BYTES))
                    .setSummary(FREE_TEXT.equals(name) ? "" : origin.describe()));
        }
        return FetchErrorDetailsResponse.Error.newBuilder()
                .addAllErrorTypeHierarchy(kind.classes())
                .setMessage(message)
                .setSparkThrowable(throwable);
    }

    static String fragment(Origin origin) {
        int end = Math.min(origin.end(), origin.sql().length());
        return origin.start() < end ? origin.sql().substring(origin.start(), end) : "";
    }

    /** Valid Unicode of at most so many bytes. It loses its middle, since the end has the place or Python's error. */
    private static String shorten(String text, int limit) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= limit) {
            return new String(bytes, StandardCharsets.UTF_8);
        }
        String gap = " ... ";
        int half = (limit - gap.length()) / 2;
        int headEnd = half;
        int tailStart = bytes.length - half;
        while (continuesCharacter(bytes[headEnd])) {
            headEnd--;
        }
        while (continuesCharacter(bytes[tailStart])) {
            tailStart++;
        }
        return new String(bytes, 0, headEnd, StandardCharsets.UTF_8)
                + gap
                + new String(bytes, tailStart, bytes.length - tailStart, StandardCharsets.UTF_8);
    }

    private static boolean continuesCharacter(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    private static String json(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
