package dev.sinter.connect.python;

import com.google.protobuf.ByteString;
import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.batch.BatchCode;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.function.batch.BatchFunction.Shape;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A client's pickled function.
 *
 * @param version the client's version of Python, such as {@code 3.12}
 * @param details further options for the worker
 */
public record PythonCode(PythonSession session, PythonKind kind, ByteString command, String version, String details)
        implements BatchCode {
    /** The result of a table function whose {@code analyze} method has yet to tell its columns. */
    public static final DataType UNKNOWN_COLUMNS = AtomicType.NULL;

    private static final int FIRST_ROWS = 100;

    public static PythonCode of(PythonSession session, PythonKind kind, ByteString command, String version) {
        session.requireAllowed();
        // The given bytes are a view of the whole request, which they would keep.
        return new PythonCode(session, kind, ByteString.copyFrom(command.asReadOnlyByteBuffer()), version, "");
    }

    /** For a step: the same code, told the columns of one more of its inputs. */
    public PythonCode withInput(StructType columns) {
        return with(kind, new PythonOptions().add("input", columns.asNullable().json()));
    }

    /** For a table function: the same code, told which argument is a table's row. */
    public PythonCode withTable(int position) {
        return with(kind, new PythonOptions().add("table", position));
    }

    PythonCode in(PythonSession other) {
        return new PythonCode(other, kind, command, version, details);
    }

    private PythonCode with(PythonKind newKind, PythonOptions more) {
        return new PythonCode(session, newKind, command, version, details + more);
    }

    @Override
    public boolean checksNulls() {
        return true;
    }

    @Override
    public int batchRows() {
        return session.batchRows();
    }

    @Override
    public int firstBatchRows() {
        return kind.method().startsWith("each_row") ? Math.min(FIRST_ROWS, batchRows()) : batchRows();
    }

    @Override
    public BatchFunction bind(BatchFunction function, Arguments call) {
        session.requireAllowed();
        if (call.size() == 0
                && function.shape() == Shape.SCALAR
                && !kind.method().equals("each_row")) {
            throw new SinterException(
                    "42605", "The function " + function.name() + " takes whole columns, so it needs an argument");
        }
        boolean unknown = function.shape() != Shape.SCALAR
                && function.shape() != Shape.AGGREGATE
                && function.result().equals(UNKNOWN_COLUMNS);
        return unknown ? analyzed(function, call) : function;
    }

    private BatchFunction analyzed(BatchFunction function, Arguments call) {
        int first = function.keys() + function.sortKeys();
        List<Expression> arguments = call.list().subList(first, call.size());
        PythonOptions constants = new PythonOptions();
        Value[] values = new Value[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            boolean constant = arguments.get(i).foldable();
            values[i] = (constant ? call.constant(first + i) : Literal.nullOf(call.type(first + i))).value();
            if (constant) {
                constants.add("constant", i);
            }
        }
        ColumnarBatch row = ColumnarBatch.of(Expression.typesOf(arguments), 1);
        row.append(values);
        ArrayVector answer = new ArrayVector(new ArrayType(AtomicType.STRING), 1);
        PythonCode analysis = with(new PythonKind(Shape.AGGREGATE, "analyze", kind.format()), constants);
        BatchFunction.of(function.name(), Shape.AGGREGATE, answer.type, true, analysis)
                .withKeywords(function.keywords())
                .reduce(row, answer, call.context().cancellation());
        List<Value> parts = answer.parts(0);
        DataType columns = DataType.fromJson(parts.get(0).string()).asNullable();
        if (!(columns instanceof StructType)) {
            throw new SinterException("42802", "The analyze method of " + function.name() + " must give a StructType");
        }
        return function.computedBy(
                with(kind, new PythonOptions().add("analysis", parts.get(1).string())),
                function.replacesRows() ? columns : new ArrayType(columns));
    }

    @Override
    public Run start(BatchFunction function, List<DataType> columns, Input input, Cancellation cancellation) {
        PythonCall call = new PythonCall(this, function, columns, cancellation);
        return kind.takesSingleBatches() ? new BatchByBatch(call, input) : new PythonTask(call, input);
    }

    /** A task for each batch, so that a chain of functions needs only one worker unless their values are large. */
    private static final class BatchByBatch implements Run {
        private final PythonCall call;
        private final Input input;
        private volatile @Nullable PythonTask task;

        BatchByBatch(PythonCall call, Input input) {
            this.call = call;
            this.input = input;
        }

        @Override
        public @Nullable ColumnVector next() {
            PythonTask current = task;
            ColumnVector values = current == null ? null : current.next();
            if (values == null) {
                ColumnarBatch rows = input.next();
                if (rows == null) {
                    return null;
                }
                AtomicReference<@Nullable ColumnarBatch> once = new AtomicReference<>(rows);
                current = new PythonTask(call, () -> once.getAndSet(null));
                task = current;
                values = gathered(current);
            }
            return values;
        }

        /** Small values are read to the task's end, which frees the worker. Large ones go on as they come. */
        private ColumnVector gathered(PythonTask single) {
            ColumnVector values = ColumnVector.of(call.function.result(), 0);
            while (values.retainedBytes() < ValueLimits.BATCH_BYTES) {
                ColumnVector part = single.next();
                if (part == null) {
                    break;
                } else if (values.size == 0 && part.retainedBytes() >= ValueLimits.BATCH_BYTES) {
                    return part;
                }
                values.appendRange(part, 0, part.size);
            }
            return values;
        }

        @Override
        public void close() {
            PythonTask current = task;
            if (current != null) {
                current.close();
            }
        }
    }
}
