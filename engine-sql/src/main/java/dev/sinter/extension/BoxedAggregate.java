package dev.sinter.extension;

import dev.sinter.aggregate.AggregateBuffer;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.types.DataType;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aggregate function. A state crosses an exchange by reference, and is then merged exactly once. */
public final class BoxedAggregate implements CustomFunction, ImperativeAggregate, Serializable {
    /** The application's code. */
    public interface Steps<I, S, R> extends Serializable {
        S zero();

        S add(S state, I input);

        S merge(S left, S right);

        @Nullable
        R finish(S state);

        long bytesOf(S state);
    }

    /** Turns arguments into the code's input and its result into a value, for code that brings encoders. */
    public interface Coding extends Serializable {
        /** The arguments, cast to what {@link #read} takes. */
        List<Expression> arguments(Arguments call);

        @Nullable
        Object read(Value[] arguments);

        void write(@Nullable Object result, ColumnVector column);
    }

    private static final long serialVersionUID = 1;
    private static final List<DataType> PARTIAL = List.of(new ObjectType(Object.class));

    private final Boundary boundary;
    private transient @Nullable BoxedAggregate twin;
    private final Steps<Object, Object, Object> steps;
    private final Class<?> input;
    private final DataType result;
    private final @Nullable Coding coding;

    /** {@code input} is the class that the code takes for a row's arguments. */
    public BoxedAggregate(Boundary boundary, Steps<Object, Object, Object> steps, Class<?> input, DataType result) {
        this(boundary, steps, input, result, null);
    }

    /** With a coding, the code also gets the rows whose arguments are NULL. */
    public BoxedAggregate(
            Boundary boundary,
            Steps<Object, Object, Object> steps,
            Class<?> input,
            DataType result,
            @Nullable Coding coding) {
        this.coding = coding;
        this.boundary = boundary;
        this.steps = steps;
        this.input = input;
        this.result = Objects.requireNonNull(result, "result");
    }

    @Override
    public Kind kind() {
        return Kind.AGGREGATE;
    }

    @Override
    public String signature() {
        return ArgumentCasts.signature(List.of(input), result);
    }

    @Override
    public Expression resolve(Arguments call) {
        if (coding != null) {
            return new AggregateCall(this, coding.arguments(call), result);
        }
        if (boundary.javaTime() && !call.dialect().javaTime()) {
            return withoutJavaTime().resolve(call);
        }
        boolean packed = call.size() > 0 && takesRow(Expression.typesOf(call.list()));
        return new AggregateCall(
                this, packed ? call.list() : ArgumentCasts.toClasses(call, boundary, List.of(input)), result);
    }

    /** Whether the arguments go into one row. A struct that stands alone is a row already. */
    public boolean takesRow(List<DataType> types) {
        Class<?> row = boundary.rows().type();
        return types.size() > 1 ? input.isAssignableFrom(row) : input == row && !(types.get(0) instanceof StructType);
    }

    @Override
    public String name() {
        return boundary.name();
    }

    @Override
    public Expression declare(AggregateBuffer buffer, List<Expression> arguments, DataType type) {
        List<Expression> skipped = coding != null || takesRow(Expression.typesOf(arguments)) ? List.of() : arguments;
        return buffer.accumulate(this, arguments, buffer.present(skipped), type);
    }

    @Override
    public Literal emptyResult(DataType type) {
        ColumnVector column = ColumnVector.of(type, 1);
        new Running(type, null).writeResult(column);
        return new Literal(column.read(0, new Value()), type);
    }

    @Override
    public boolean consumesPartials() {
        return true;
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return PARTIAL;
    }

    @Override
    public State create(List<DataType> arguments) {
        return new Running(arguments.get(0), takesRow(arguments) ? Boundary.rowOf(arguments) : null);
    }

    /** The application's own state in one of this function's, or nothing if that has seen no row. */
    public Object[] unwrap(State state) {
        Running running = (Running) state;
        return running.started ? new Object[] {running.state} : new Object[0];
    }

    /** The state that {@link #unwrap} took apart, perhaps in another JVM. */
    public State wrap(List<DataType> arguments, Object[] own) {
        Running running = (Running) create(arguments);
        if (own.length > 0) {
            running.state = own[0];
            running.started = true;
        }
        return running;
    }

    /** The state of one group. The application's own is made at the first row, and may then be null. */
    private final class Running implements State {
        private static final int OVERHEAD = 40;

        private final DataType first;
        private final @Nullable StructType row;
        private Object state = this;
        private boolean started;
        private long bytes;

        Running(DataType first, @Nullable StructType row) {
            this.first = first;
            this.row = row;
        }

        @Override
        @SuppressWarnings("NullAway") // A coding gives null for NULL.
        public void update(Value[] arguments) {
            Object value = coding != null
                    ? coding.read(arguments)
                    : row != null ? boundary.toRow(arguments, row) : boundary.toJava(arguments[0], first, input);
            try {
                keep(steps.add(started ? state : steps.zero(), value));
            } catch (Throwable thrown) {
                throw boundary.code().failure(thrown);
            }
        }

        @Override
        public void merge(Value[] partial) {
            if (ObjectVector.in(partial[0]) instanceof Running other && other.started) {
                try {
                    keep(started ? steps.merge(state, other.state) : other.state);
                } catch (Throwable thrown) {
                    throw boundary.code().failure(thrown);
                }
            }
        }

        private void keep(Object next) {
            state = next;
            started = true;
            bytes = Math.max(0, steps.bytesOf(next));
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            ObjectVector column = (ObjectVector) columns[0];
            column.ensureCapacity(column.size + 1L);
            column.values[column.size++] = this;
        }

        @Override
        public void writeResult(ColumnVector column) {
            Object finished;
            try {
                finished = steps.finish(started ? state : steps.zero());
                if (coding != null) {
                    coding.write(finished, column);
                    return;
                }
            } catch (Throwable thrown) {
                throw boundary.code().failure(thrown);
            }
            boundary.write(finished, boundary.writerTo(column), "The result");
        }

        @Override
        public long retainedBytes() {
            return OVERHEAD + bytes;
        }
    }

    /** Kept, since only calls of one instance are equal. */
    private synchronized BoxedAggregate withoutJavaTime() {
        if (twin == null) {
            twin = new BoxedAggregate(boundary.withoutJavaTime(), steps, input, result);
        }
        return twin;
    }
}
