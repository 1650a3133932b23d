package dev.sinter.connect.python;

import dev.sinter.SinterException;
import dev.sinter.connect.arrow.ArrowReader;
import dev.sinter.connect.arrow.ArrowWriter;
import dev.sinter.context.Cancellation;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.nullability.StoredShapes;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ValueLimits;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One run of a function in one query: what its tasks are told, and how their rows travel. */
final class PythonCall {
    final PythonCode code;
    final BatchFunction function;
    final Cancellation cancellation;
    final PythonSession.Query query;

    /** The run's number, and then a text by which a worker also knows a function that it has prepared. */
    final byte[] description;

    private final ArrowWriter writer;

    PythonCall(PythonCode code, BatchFunction function, List<DataType> columns, Cancellation cancellation) {
        this.code = code;
        this.function = function;
        this.cancellation = cancellation;
        this.query = code.session().query(cancellation);
        PythonOptions options = new PythonOptions()
                .add("function", query.numberOf(code))
                .add("kind", code.kind().method())
                .add("format", code.kind().format())
                .add("result", function.result().asNullable().json())
                .add("keys", function.keys())
                .add("sortKeys", function.sortKeys());
        function.keywords().forEach(name -> options.add("keyword", name));
        List<Field> fields = new ArrayList<>();
        for (DataType column : columns) {
            if (!fields.isEmpty() || function.shape() != BatchFunction.Shape.GROUPS) {
                options.add("argument", column.asNullable().json());
            }
            fields.add(new Field("_" + fields.size(), column));
        }
        this.description = (query.nextRun(code) + "\0" + options + query.options() + code.details())
                .getBytes(StandardCharsets.UTF_8);
        this.writer = new ArrowWriter(new StructType(fields).asNullable(), query.zone(), false);
    }

    byte[] encode(ColumnarBatch rows) {
        writer.append(rows, 0, rows.size);
        return writer.takeStream();
    }

    /** Whoever keeps the values counts them in the query's memory. Here only a message that expands too far is stopped. */
    ColumnVector decode(byte[] stream) {
        String source = "the result of " + function.name();
        ColumnarBatch batch;
        try (MemoryBudget room = new MemoryBudget(2 * ValueLimits.ROW_BYTES)) {
            batch = new ArrowReader(new ByteArrayInputStream(stream), source, room.reservation(source)).next();
        } catch (UncheckedIOException cut) {
            batch = null;
        } catch (SinterException e) {
            // No try_ function may take this for a fault of its own operand.
            throw e.isDataError() ? new SinterException("38000", e.reason(), e) : e;
        }
        if (batch == null || batch.columns.length != 1 || !agree(batch.columns[0].type, function.result())) {
            throw new SinterException(
                    "38000",
                    "The function " + function.name() + " gave no values of its type, "
                            + function.result().sql());
        }
        ColumnVector given = batch.columns[0];
        checkNulls(given);
        if (given.type.equals(function.result())) {
            return given;
        }
        ColumnVector renamed = ColumnVector.of(function.result(), batch.size);
        renamed.appendRange(given, 0, batch.size);
        return renamed;
    }

    /** Clients rely on the schema, so a NULL that it denies must not reach them. */
    private void checkNulls(ColumnVector values) {
        if (StoredShapes.deniesNullWithin(function.result())) {
            StructType declared = new StructType().add("result", function.result(), !function.replacesRows());
            StoredShapes found = new StoredShapes(declared);
            found.admit(0, values, values.size);
            if (found.isWeakened()) {
                throw new SinterException(
                        "38000",
                        "The function " + function.name() + " gave None where its type is not nullable: "
                                + function.result());
            }
        }
    }

    /** Arrow has no word for some of what a type says, such as an interval's units or two fields of one name. */
    private static boolean agree(DataType given, DataType declared) {
        List<DataType> parts = declared.children();
        return given.kind() == declared.kind()
                && (!(declared instanceof DecimalType) || given.equals(declared))
                && given.children().size() == parts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(i -> agree(given.children().get(i), parts.get(i)));
    }
}
