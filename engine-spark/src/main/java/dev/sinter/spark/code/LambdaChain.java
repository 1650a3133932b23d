package dev.sinter.spark.code;

import dev.sinter.context.UserCode;
import dev.sinter.encoding.Construction;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.FieldRead;
import dev.sinter.encoding.ObjectCalls;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/**
 * Typed operators that hand their objects straight to each other, as one function from a row to an array of rows.
 *
 * @param source makes the first object
 * @param steps the lambdas, in order
 * @param results the columns of each row that comes out
 */
record LambdaChain(
        SerializedClosure<Source> source, List<SerializedClosure<Step>> steps, SerializedClosure<Results> results)
        implements RemoteFunction {
    /** The position that stands for a copy of the whole object among {@link Results#fields}. */
    static final int WHOLE = -1;

    /**
     * The first object.
     *
     * @param columns those from which it is made, or null if it comes as bytes from {@link ObjectCopies}
     */
    record Source(Encoding.Recipe encoding, @Nullable List<Field> columns, ZoneId zone) implements Serializable {}

    /**
     * One call of a method of {@link ObjectCalls}.
     *
     * @param result the encoding of what the lambda gives, or null for a filter
     */
    record Step(String method, Object lambda, Encoding.@Nullable Recipe result, UserCode code, DataType type)
            implements Serializable {
        static Step of(Call call) {
            Implementation method = call.implementation();
            List<Object> prepared = method.prepared();
            return new Step(
                    method.method().getName(),
                    prepared.get(0),
                    prepared.size() > 1 ? ((Encoding) prepared.get(1)).recipe() : null,
                    Objects.requireNonNull(method.userCode()),
                    call.type());
        }

        Expression on(Attribute object) {
            Implementation call = result == null
                    ? Implementation.of(ObjectCalls.class, method, lambda)
                    : Implementation.of(ObjectCalls.class, method, lambda, new Encoding(result));
            return Call.of(call.calling(code), type, object);
        }
    }

    /**
     * What is read from each of the last objects.
     *
     * @param fields positions among the encoding's fields
     */
    record Results(Encoding.Recipe encoding, List<Integer> fields) implements Serializable {}

    static String describe(Encoding encoding) {
        return "the " + encoding.javaClass().getSimpleName() + " objects that a lambda takes";
    }

    /** The bytes of an object. */
    static Call copyOf(Attribute object, Encoding encoding) {
        return Call.of(Implementation.of(ObjectCopies.class, "pack", describe(encoding)), AtomicType.BINARY, object);
    }

    @Override
    public Function<Value[], @Nullable Object> bind() {
        Evaluator first = first(source.open());
        List<Object> rows = new ArrayList<>();
        Consumer<Value> chain = collector(results.open(), rows);
        for (int i = steps.size() - 1; i >= 0; i--) {
            chain = link(steps.get(i).open(), chain);
        }
        Consumer<Value> whole = chain;
        return row -> {
            rows.clear();
            whole.accept(first.evaluate(row));
            return new GenericArrayData(rows.toArray());
        };
    }

    private static Evaluator first(Source source) {
        Encoding encoding = new Encoding(source.encoding());
        List<Field> columns = source.columns();
        if (columns == null) {
            String description = describe(encoding);
            Value object = new Value();
            return row -> {
                ObjectVector.hold(ObjectCopies.read(row[0].bytes, row[0].offset, row[0].length, description), object);
                return object;
            };
        }
        List<Attribute> input =
                RemoteFunction.attributesOf(columns.stream().map(Field::type).toList());
        Construction construction = new Construction(encoding, encoding.reader(columns, source.zone()));
        return new Interpreter(input).bind(new Call(construction, input, new ObjectType(encoding.javaClass())));
    }

    private static Consumer<Value> link(Step step, Consumer<Value> next) {
        Attribute object = new Attribute("object", new ObjectType(Object.class));
        Evaluator call = new Interpreter(List.of(object)).bind(step.on(object));
        Value[] argument = new Value[1];
        Value element = new Value();
        return input -> {
            argument[0] = input;
            Value result = call.evaluate(argument);
            if (step.type() instanceof ObjectType) {
                next.accept(result);
            } else if (step.type() instanceof ArrayType) {
                ArrayVector array = (ArrayVector) result.vector;
                for (int i = 0; i < array.length(result.position); i++) {
                    next.accept(array.elements.read(array.start(result.position) + i, element));
                }
            } else if (result.isTrue()) {
                next.accept(input);
            }
        };
    }

    private static Consumer<Value> collector(Results results, List<Object> rows) {
        Encoding encoding = new Encoding(results.encoding());
        Attribute object = new Attribute("object", new ObjectType(encoding.javaClass()));
        List<Expression> reads = new ArrayList<>();
        for (int field : results.fields()) {
            reads.add(
                    field == WHOLE
                            ? copyOf(object, encoding)
                            : new Call(
                                    new FieldRead(encoding, field),
                                    List.of(object),
                                    encoding.fields().get(field).type()));
        }
        // Spark has no generator of rows without columns.
        if (reads.isEmpty()) {
            reads.add(Literal.TRUE);
        }
        Evaluator[] columns = new Interpreter(List.of(object)).bindAll(reads);
        Value[] argument = new Value[1];
        return input -> {
            argument[0] = input;
            @Nullable Object[] values = new Object[columns.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = ToSpark.value(
                        columns[i].evaluate(argument), reads.get(i).type());
            }
            rows.add(new GenericInternalRow(values));
        };
    }
}
