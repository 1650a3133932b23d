package dev.sinter.extension;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.Table;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function that gives rows. On constants they are streamed, and on another table's columns gathered call by call. */
public final class TableFunction implements CustomFunction, CustomFunction.Rows, Serializable {
    private static final long serialVersionUID = 1;

    /** The application's code, which takes a row of arguments. */
    public interface Body extends Serializable {
        Stream<?> call(Object arguments) throws Exception;
    }

    /** A call on constants. */
    public record Invocation(TableFunction function, List<Literal> arguments) implements RowSource.Reader {
        @Override
        public List<Callable<Stream<?>>> scan(List<String> columns, List<SourceFilter> filters) {
            return function.partitions(arguments.stream().map(Literal::value).toArray(Value[]::new));
        }
    }

    private final Boundary boundary;
    private transient @Nullable TableFunction twin;
    private final Body body;
    private final StructType parameters;
    private final StructType columns;
    private final ArrayType rows;
    private final boolean deterministic;

    public TableFunction(
            Boundary boundary, Body body, List<DataType> parameters, StructType columns, boolean deterministic) {
        this.boundary = boundary;
        this.body = body;
        this.parameters = Boundary.rowOf(parameters);
        this.columns = RowSource.checked(columns, boundary);
        this.rows = new ArrayType(columns);
        this.deterministic = deterministic;
    }

    @Scalar(canFail = true)
    public static void gather(Value[] arguments, TableFunction function, Value out) {
        Object row = function.boundary.toRow(arguments, function.parameters);
        List<?> gathered = function.boundary.run(() -> {
            try (Stream<?> stream = function.body.call(row)) {
                return stream.toList();
            }
        });
        function.boundary.hold(gathered, function.rows, out);
    }

    @Override
    public Table table(List<Literal> arguments) {
        return new RowSource(boundary, columns, new Invocation(this, arguments));
    }

    /** Reads all columns of one call's rows, which are morsel 0, outside a query. */
    public BatchIterator rows(Value[] arguments) {
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        return new PartitionReader(boundary, columns.toSchema(), all, partitions(arguments), new Cancellation());
    }

    private List<Callable<Stream<?>>> partitions(Value[] arguments) {
        return List.of(() -> body.call(boundary.toRow(arguments, parameters)));
    }

    @Override
    public Kind kind() {
        return Kind.TABLE;
    }

    @Override
    public String signature() {
        StringJoiner text = new StringJoiner(", ", "(", ") -> rows of " + columns.sql());
        parameters.children().forEach(type -> text.add(type.sql()));
        return text.toString();
    }

    @Override
    public Expression resolve(Arguments call) {
        if (boundary.javaTime() && !call.dialect().javaTime()) {
            return withoutJavaTime().resolve(call);
        }
        ArgumentCasts.requireCount(call, boundary, parameters.size());
        List<Expression> arguments = new ArrayList<>();
        for (DataType type : parameters.children()) {
            arguments.add(ArgumentCasts.toType(call, arguments.size(), type));
        }
        return new Generator(new Call(this, arguments, rows), Generator.Shape.PACKED, false, false);
    }

    @Override
    public String name() {
        return boundary.name();
    }

    @Override
    public boolean deterministic() {
        return deterministic;
    }

    @Override
    public boolean folds() {
        return false;
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType type) {
        return Implementation.of(TableFunction.class, "gather", this);
    }

    /** Kept, since only calls of one instance are equal. */
    private synchronized TableFunction withoutJavaTime() {
        if (twin == null) {
            twin = new TableFunction(boundary.withoutJavaTime(), body, parameters.children(), columns, deterministic);
        }
        return twin;
    }
}
