package dev.sinter.spark.query;

import dev.sinter.SinterException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.NotSerializableException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** Turns what Spark throws into the failure that a local session would report. */
public final class SparkErrors {
    private static final int MOST_CAUSES = 32;

    /** What Spark adds to a message: the SQLSTATE, the place in the text that it was sent, and plans. */
    private static final Pattern TRAILER = Pattern.compile("(?s)\\s*SQLSTATE: \\w{5}(?!.*SQLSTATE: \\w{5}).*");

    /** Sinter's sessions have no such setting to change. */
    private static final Pattern ANSI_ADVICE =
            Pattern.compile("\\s*If necessary set \"?spark\\.sql\\.ansi\\.enabled\"? to \"?false\"?[^.]*\\.");

    /** How the JDK refuses a library the inside of one of its packages. */
    private static final Pattern CLOSED_PACKAGE =
            Pattern.compile("module (java\\.\\w+) does not (?:\"opens|\"exports|export) ([\\w.]+)");

    /** The packages that throw on behalf of their callers, and those in which Spark computes expressions. */
    private static final Pattern PASSES_ON =
            Pattern.compile("(java|jdk|sun|scala|org\\.apache\\.commons|org\\.apache\\.spark\\.sql\\.errors)\\.");

    private static final Pattern COMPUTES =
            Pattern.compile("org\\.apache\\.spark\\.(unsafe|sql\\.catalyst\\.(expressions|util))\\.");

    private SparkErrors() {}

    /** Asks Spark something on the calling thread. */
    public static <T> T guard(SparkSession spark, Callable<T> question) {
        checkRunning(spark);
        try {
            return question.call();
        } catch (Exception | LinkageError e) {
            throw from(e, Map.of());
        }
    }

    static void checkRunning(SparkSession spark) {
        if (spark.sparkContext().isStopped()) {
            throw new SinterException("08006", "The SparkSession has been stopped");
        }
    }

    /** {@code labels} has what to show for each generated name. */
    public static SinterException from(Throwable thrown, Map<String, String> labels) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && chain.size() < MOST_CAUSES; cause = cause.getCause()) {
            if (cause instanceof SinterException own) {
                return SinterException.from(own);
            }
            Matcher closed = CLOSED_PACKAGE.matcher(String.valueOf(cause.getMessage()));
            if (!(cause instanceof SparkThrowable) && closed.find()) {
                String flag = "--add-opens=" + closed.group(1) + "/" + closed.group(2) + "=ALL-UNNAMED";
                return new SinterException("58000", "Spark needs its JVMs to be started with " + flag, thrown);
            }
            chain.add(cause);
        }
        // The outer ones only say that a task, a stage or the reading of a file failed.
        for (int i = chain.size() - 1; i >= 0; i--) {
            String state = stateOf(chain.get(i));
            if (state != null) {
                return new SinterException(state, reason(chain.get(i), labels), thrown);
            }
        }
        Throwable root = chain.get(chain.size() - 1);
        String dataState = dataState(root);
        if (dataState != null) {
            return new SinterException(dataState, "Spark cannot compute a value: " + reason(root, labels), thrown);
        }
        return new SinterException(fallbackState(root), "Spark failed: " + reason(root, labels), thrown);
    }

    private static @Nullable String stateOf(Throwable failure) {
        if (failure instanceof SparkThrowable known && known.getCondition() != null) {
            if (known.getCondition().equals("SPARK_JOB_CANCELLED")) {
                return "57014";
            }
            if (known.getCondition().equals("INVALID_FORMAT.MISMATCH_INPUT")) {
                // Spark calls a text that does not fit a number format a syntax error.
                return "22018";
            }
            return known.getCondition().startsWith("FAILED_READ_FILE") ? "58030" : known.getSqlState();
        }
        if (failure instanceof NotSerializableException) {
            return "0A000";
        }
        return failure instanceof FileNotFoundException ? "58030" : null;
    }

    /** Many of Spark's functions pass on the JDK's complaint about a value, which has no SQLSTATE. */
    private static @Nullable String dataState(Throwable root) {
        if (root instanceof ArithmeticException) {
            return "22003";
        }
        if (root instanceof DateTimeException) {
            return "22008";
        }
        return root instanceof IllegalArgumentException && comesFromExpression(root) ? "22023" : null;
    }

    /** A file system or a connector throws the same exception for a bad setting. */
    private static boolean comesFromExpression(Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!PASSES_ON.matcher(frame.getClassName()).lookingAt()) {
                return COMPUTES.matcher(frame.getClassName()).lookingAt();
            }
        }
        return false;
    }

    private static String fallbackState(Throwable root) {
        if (root instanceof OutOfMemoryError) {
            return "53200";
        }
        if (root instanceof StackOverflowError) {
            return "54001";
        }
        return root instanceof IOException ? "58030" : "58000";
    }

    private static String reason(Throwable failure, Map<String, String> labels) {
        String text = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (failure instanceof NotSerializableException) {
            text = "Not supported: sending an object of " + text + " to Spark, since it is not Serializable";
        }
        return relabel(
                ANSI_ADVICE.matcher(TRAILER.matcher(text).replaceFirst("")).replaceAll(""), labels);
    }

    static String relabel(String original, Map<String, String> labels) {
        String text = original;
        for (Map.Entry<String, String> label : labels.entrySet()) {
            text = text.replace(label.getKey(), label.getValue());
        }
        return text;
    }
}
