package dev.sinter;

import dev.sinter.expression.Literal;
import dev.sinter.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Receives aggregates of the rows that pass a point of a query, computed on the way.
 *
 * <pre>{@code
 * Observation written = new Observation();
 * orders.observe(written, count("*").as("rows")).write().parquet("out");
 * long rows = (Long) written.getAsJava().get("rows");
 * }</pre>
 *
 * <p>It keeps the values of the first action that reads all rows. Until then it has those of the last action that stopped
 * early, as {@code show} may.
 */
public final class Observation {
    private final String name;
    private boolean used;
    private @Nullable Row values;
    private List<Map.Entry<String, Literal>> constants = List.of();
    private boolean complete;

    /** One with a random name. */
    public Observation() {
        this(UUID.randomUUID().toString());
    }

    public Observation(String name) {
        this.name = Objects.requireNonNull(name, "name");
    }

    public static Observation apply() {
        return new Observation();
    }

    public static Observation apply(String name) {
        return new Observation(name);
    }

    public String name() {
        return name;
    }

    /** The aggregates. If no action has read the rows yet, that is an error, SQLSTATE 55000, where Spark would wait. */
    public synchronized Row getRow() {
        if (values == null) {
            throw new SinterException("55000", "No action has read the rows of the observation " + Names.quote(name));
        }
        return values;
    }

    /** As {@link #getRow}, by the columns' names. */
    public Map<String, @Nullable Object> getAsJava() {
        Row row = getRow();
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            named.put(row.nameOf(i), row.get(i));
        }
        return named;
    }

    /** The same as {@link #getAsJava}. */
    public Map<String, @Nullable Object> get() {
        return getAsJava();
    }

    synchronized void attach() {
        if (used) {
            throw new SinterException("55000", "The observation " + Names.quote(name) + " belongs to another Dataset");
        }
        used = true;
    }

    synchronized boolean isComplete() {
        return complete;
    }

    synchronized List<Map.Entry<String, Literal>> constants() {
        return constants;
    }

    /** The aggregates as Java's objects, and as the engine's values with their names. */
    record Result(Row row, List<Map.Entry<String, Literal>> constants) {}

    synchronized void report(Result result, boolean ofAllRows) {
        if (!complete) {
            values = result.row();
            constants = result.constants();
            complete = ofAllRows;
        }
    }
}
