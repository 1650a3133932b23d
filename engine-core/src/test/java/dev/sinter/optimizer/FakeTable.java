package dev.sinter.optimizer;

import dev.sinter.plan.Scan;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table that has statistics and no rows to read, for tests of plans.
 *
 * <pre>{@code
 * Scan orders = new FakeTable("orders", 1000).key("id").integers("customer", 1, 50).nullable("note", STRING).scan();
 * }</pre>
 */
public class FakeTable implements Table, TableSource {
    private final String name;
    private final long rows;
    private final List<Field> fields = new ArrayList<>();
    private final List<ColumnStatistics> statistics = new ArrayList<>();

    public FakeTable(String name, long rows) {
        this.name = name;
        this.rows = rows;
    }

    /** Adds a unique int column that counts from 1. */
    public FakeTable key(String column) {
        return column(column, AtomicType.INT, new ColumnStatistics(0, rows, stored(1), stored(rows), true, true, 4));
    }

    /** Adds an int column without NULLs that holds every value of a range. */
    public FakeTable integers(String column, int min, int max) {
        long distinct = Math.min(rows, (long) max - min + 1);
        return column(
                column, AtomicType.INT, new ColumnStatistics(0, distinct, stored(min), stored(max), false, false, 4));
    }

    /** Adds a column without NULLs or bounds. */
    public FakeTable required(String column, DataType type, long distinct) {
        return column(column, type, new ColumnStatistics(0, distinct, null, null, false, false, 8));
    }

    /** Adds a column of which nothing can be proven. */
    public FakeTable nullable(String column, DataType type) {
        return column(column, type, new ColumnStatistics(rows / 10 + 1, rows / 2 + 1, null, null, false, false, 8));
    }

    public FakeTable column(String column, DataType type, ColumnStatistics known) {
        fields.add(new Field(column, type));
        statistics.add(known);
        return this;
    }

    /** The table as the analyzer gives it, with new attributes. */
    public TableRelation relation() {
        return TableRelation.of(name, this);
    }

    /** A scan of all columns, with new attributes. */
    public Scan scan() {
        return new Scan(
                name,
                this,
                IntStream.range(0, fields.size()).boxed().toList(),
                relation().output());
    }

    @Override
    public Schema schema() {
        return new Schema(fields);
    }

    @Override
    public TableSource snapshot() {
        return this;
    }

    @Override
    public long rowCount() {
        return rows;
    }

    @Override
    public ColumnStatistics statistics(int ordinal) {
        return statistics.get(ordinal);
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        throw new UnsupportedOperationException("a fake table has no rows");
    }

    private static Value stored(long value) {
        return new Value().setLong(value);
    }
}
