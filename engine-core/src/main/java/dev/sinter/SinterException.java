package dev.sinter;

import dev.sinter.tree.Origin;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Every failure that Sinter reports. The SQLSTATE's class says whose fault it is: 42 a faulty query, 21 and 22 faulty
 * data, 0A not supported, 53 and 54 a limit, 57 cancelled, 58 I/O, XX a bug in Sinter.
 *
 * <pre>{@code
 * try {
 *     session.sql("SELECT 1 / 0").collect();
 * } catch (SinterException e) {
 *     e.sqlState(); // "22012"
 *     e.condition(); // "DIVIDE_BY_ZERO"
 * }
 * }</pre>
 */
@NullMarked
public final class SinterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String sqlState;
    private final String reason;
    private final boolean constructed;
    private final transient @Nullable Origin origin;
    private @Nullable String condition;
    private String @Nullable [] parameters;

    /** A failure with a five-character SQLSTATE and a sentence that names the cause. */
    public SinterException(String sqlState, String reason) {
        this(sqlState, reason, null, null);
    }

    /** A failure that another exception caused. */
    public SinterException(String sqlState, String reason, @Nullable Throwable cause) {
        this(sqlState, reason, cause, null);
    }

    private SinterException(String sqlState, String reason, @Nullable Throwable cause, @Nullable Origin origin) {
        super(reason + " (SQLSTATE " + sqlState + ")" + (origin == null ? "" : "\n" + origin.describe()), cause);
        this.sqlState = sqlState;
        this.reason = reason;
        this.origin = origin;
        constructed = true;
        if (!isDataError()) {
            fillInStackTrace();
        }
    }

    /** A data error gets its trace only on its way to the user, since a try_ function may catch one for every row. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return constructed ? super.fillInStackTrace() : this;
    }

    /** Whether a value is at fault, which is SQLSTATE class 22. */
    public boolean isDataError() {
        return sqlState.startsWith("22");
    }

    /** Refuses a feature by its name. */
    public static SinterException unsupported(String feature) {
        return new SinterException("0A000", "Not supported: " + feature);
    }

    /** Reports a broken invariant, which is a bug in Sinter. */
    public static SinterException internal(String reason) {
        return new SinterException("XX000", "Internal error: " + reason);
    }

    /** Any throwable as the failure that users see. */
    public static SinterException from(Throwable failure) {
        if (failure instanceof SinterException known) {
            if (known.getStackTrace().length == 0) {
                known.fillInStackTrace();
            }
            return known;
        }
        if (failure instanceof OutOfMemoryError) {
            return new SinterException("53200", "The JVM ran out of memory", failure);
        }
        if (failure instanceof StackOverflowError) {
            return new SinterException("54001", "The statement is nested too deeply", failure);
        }
        return new SinterException("XX000", "Internal error: " + failure, failure);
    }

    /** This failure at a place in the SQL text. A failure that already has a place keeps it. */
    public SinterException at(@Nullable Origin place) {
        if (origin != null || place == null) {
            return this;
        }
        SinterException placed = new SinterException(sqlState, reason, getCause(), place);
        placed.setStackTrace(from(this).getStackTrace());
        return placed.namedAs(this);
    }

    /**
     * Gives a new failure Spark's name for its kind, and returns it.
     *
     * @param namesAndValues the condition's parameters: a name, its value, the next name, and so on
     */
    public SinterException named(String name, String... namesAndValues) {
        condition = name;
        parameters = namesAndValues;
        return this;
    }

    /** Gives a new failure the condition and the parameters of the one that it restates, and returns it. */
    public SinterException namedAs(SinterException restated) {
        condition = restated.condition;
        parameters = restated.parameters;
        return this;
    }

    /** Spark's name for this kind of failure, such as {@code DIVIDE_BY_ZERO}. The rarer kinds have none. */
    public @Nullable String condition() {
        return condition != null ? condition : ImpliedConditions.of(sqlState);
    }

    /** What the condition is about, under Spark's names, such as the {@code relationName} of a table that is missing. */
    public Map<String, String> parameters() {
        Map<String, String> byName = new LinkedHashMap<>();
        for (int i = 0; parameters != null && i + 1 < parameters.length; i += 2) {
            byName.put(parameters[i], parameters[i + 1]);
        }
        return Collections.unmodifiableMap(byName);
    }

    /** The five-character SQLSTATE. */
    public String sqlState() {
        return sqlState;
    }

    /** The cause in words, without the SQLSTATE or the place. */
    public String reason() {
        return reason;
    }

    /** The place in the SQL text, if the failure has one. */
    public @Nullable Origin origin() {
        return origin;
    }
}
