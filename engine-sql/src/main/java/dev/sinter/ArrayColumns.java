package dev.sinter;

import dev.sinter.load.ArrayTable;
import dev.sinter.plan.TableRelation;

/**
 * Arrays of equal length as the columns of a DataFrame. They are not loaded: each query reads them as they are then,
 * so do not change them while one runs. Immutable.
 *
 * <pre>{@code
 * DataFrame readings = session.arrays().add("id", ids).add("celsius", temperatures).toDF();
 * }</pre>
 */
public final class ArrayColumns {
    private final Session session;
    private final ArrayTable table;

    ArrayColumns(Session session, ArrayTable table) {
        this.session = session;
        this.table = table;
    }

    /**
     * These columns and one more. The array holds any primitive but {@code char}, or their boxes, or {@code String},
     * {@code byte[]}, {@code BigDecimal}, {@code LocalDate}, {@code Instant} or {@code LocalDateTime}.
     */
    public ArrayColumns add(String name, Object array) {
        return new ArrayColumns(session, table.with(name, array));
    }

    public DataFrame toDF() {
        return session.source(TableRelation.of("arrays", table));
    }
}
