package dev.sinter.extension;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.BatchSource;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanDescription;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose rows the application gives as objects. Each of its partitions is a morsel. */
public final class RowSource implements Table, TableSource {
    /** The application's code. */
    public interface Reader {
        List<Callable<Stream<?>>> scan(List<String> columns, List<SourceFilter> filters) throws Exception;

        default boolean handles(SourceFilter filter) {
            return false;
        }

        default long estimatedRows() {
            return ColumnarBatch.ROWS;
        }
    }

    private final Boundary boundary;
    private final Schema schema;
    private final Reader reader;

    public RowSource(Boundary boundary, StructType columns, Reader reader) {
        this.boundary = boundary;
        this.schema = checked(columns, boundary).toSchema();
        this.reader = reader;
    }

    /** Columns are asked for by name, so their names must differ. */
    static StructType checked(StructType columns, Boundary boundary) {
        Set<String> names = new HashSet<>();
        for (Field field : columns.fieldList()) {
            if (!names.add(Names.key(field.name()))) {
                throw new SinterException(
                        "42711",
                        "The column " + Names.quote(field.name()) + " occurs twice in "
                                + boundary.code().description());
            }
        }
        if (names.isEmpty()) {
            throw new SinterException(
                    "42601", "There are no columns in " + boundary.code().description());
        }
        return columns;
    }

    /** The call of a table function whose rows a table gives, or null. */
    public static TableFunction.@Nullable Invocation invocationOf(Table table) {
        return table instanceof RowSource rows && rows.reader instanceof TableFunction.Invocation call ? call : null;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean enforcesNotNull() {
        return true;
    }

    @Override
    public TableSource snapshot() {
        return this;
    }

    /** The application's code may take its rows from a queue, so a write that reads them is never repeated. */
    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        Transaction writer = Transaction.of(cancellation);
        if (writer != null) {
            writer.readOnce();
        }
        return this;
    }

    @Override
    public long rowCount() {
        return Math.max(1, boundary.run(reader::estimatedRows));
    }

    @Override
    public String describe() {
        return boundary.name();
    }

    @Override
    public Pushdown pushdown(SourceFilter filter) {
        return boundary.run(() -> reader.handles(filter)) ? Pushdown.EXACT : Pushdown.INEXACT;
    }

    @Override
    public String explain(ScanDescription scan) {
        return TableSource.super.explain(scan) + " " + scan.filtersAndSchema(schema, scan.produced());
    }

    @Override
    public BatchSource scan(ScanRequest request, QueryContext context) {
        List<Integer> ordinals = request.ordinals();
        List<String> names =
                ordinals.stream().map(ordinal -> schema.field(ordinal).name()).toList();
        List<Callable<Stream<?>>> partitions = boundary.run(() -> reader.scan(names, request.filters()));
        return new BatchSource() {
            @Override
            public int morsels() {
                return partitions.size();
            }

            @Override
            public BatchIterator newIterator() {
                return new PartitionReader(boundary, schema, ordinals, partitions, context.cancellation());
            }
        };
    }
}
