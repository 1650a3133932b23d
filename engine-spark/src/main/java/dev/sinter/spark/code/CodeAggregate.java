package dev.sinter.spark.code;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate.State;
import dev.sinter.extension.BoxedAggregate;
import dev.sinter.spark.convert.SparkTypes;
import dev.sinter.spark.convert.ToSpark;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** One of the application's aggregates, as an aggregate function of Spark's. A state crosses a shuffle as a copy. */
public final class CodeAggregate extends TypedImperativeAggregate<State>
        implements UserDefinedExpression, Serializable {
    private static final long serialVersionUID = 1;

    /** What is called. Its text is what Spark's plans show. */
    public static final class Target implements Serializable {
        private static final long serialVersionUID = 1;

        private final String name;
        private final SerializedClosure<BoxedAggregate> function;
        private final List<DataType> arguments;
        private final DataType result;

        Target(String name, SerializedClosure<BoxedAggregate> function, List<DataType> arguments, DataType result) {
            this.name = name;
            this.function = function;
            this.arguments = arguments;
            this.result = result;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private record Bound(
            BoxedAggregate function,
            boolean takesNulls,
            ArgumentRow arguments,
            GenericInternalRow row,
            String states) {}

    private final Target target;
    private final Seq<Expression> children;
    private final int mutableOffset;
    private final int inputOffset;
    private transient @Nullable Bound bound;

    /** Public, with these parameters, because Spark copies expressions by reflection. */
    public CodeAggregate(Target target, Seq<Expression> children, int mutableOffset, int inputOffset) {
        this.target = target;
        this.children = children;
        this.mutableOffset = mutableOffset;
        this.inputOffset = inputOffset;
    }

    private Bound bound() {
        if (bound == null) {
            BoxedAggregate function = target.function.open();
            bound = new Bound(
                    function,
                    function.takesRow(target.arguments),
                    new ArgumentRow(target.arguments),
                    new GenericInternalRow(children.size()),
                    "a state of the function " + Names.quote(target.name));
        }
        return bound;
    }

    @Override
    public State createAggregationBuffer() {
        return bound().function().create(target.arguments);
    }

    @Override
    public State update(State state, InternalRow input) {
        Bound own = bound();
        for (int i = 0; i < own.row().numFields(); i++) {
            own.row().update(i, children.apply(i).eval(input));
        }
        try {
            if (own.takesNulls() || !own.row().anyNull()) {
                state.update(own.arguments().of(own.row()));
            }
            return state;
        } catch (SinterException error) {
            throw TaskFailures.portable(error);
        }
    }

    @Override
    public State merge(State state, State other) {
        Value partial = new Value();
        ObjectVector.hold(other, partial);
        try {
            state.merge(new Value[] {partial});
            return state;
        } catch (SinterException error) {
            throw TaskFailures.portable(error);
        }
    }

    @Override
    public @Nullable Object eval(State state) {
        ColumnVector result = ColumnVector.of(target.result, 1);
        try {
            state.writeResult(result);
        } catch (SinterException error) {
            throw TaskFailures.portable(error);
        }
        return ToSpark.value(result.read(0, new Value()), target.result);
    }

    @Override
    public byte[] serialize(State state) {
        return ObjectCopies.write(bound().function().unwrap(state), bound().states());
    }

    @Override
    public State deserialize(byte[] bytes) {
        Object own = ObjectCopies.read(bytes, 0, bytes.length, bound().states());
        return bound().function().wrap(target.arguments, (Object[]) Objects.requireNonNull(own));
    }

    @Override
    public int mutableAggBufferOffset() {
        return mutableOffset;
    }

    @Override
    public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
        return new CodeAggregate(target, children, offset, inputOffset);
    }

    @Override
    public int inputAggBufferOffset() {
        return inputOffset;
    }

    @Override
    public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
        return new CodeAggregate(target, children, mutableOffset, offset);
    }

    @Override
    public org.apache.spark.sql.types.DataType dataType() {
        return SparkTypes.toSpark(target.result);
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public String name() {
        return target.name;
    }

    @Override
    public String prettyName() {
        return "sinter";
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> newChildren) {
        return new CodeAggregate(target, newChildren, mutableOffset, inputOffset);
    }

    @Override
    public int productArity() {
        return 4;
    }

    @Override
    public Object productElement(int index) {
        return List.of(target, children, mutableOffset, inputOffset).get(index);
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof CodeAggregate;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodeAggregate that
                && target.equals(that.target)
                && children.equals(that.children)
                && mutableOffset == that.mutableOffset
                && inputOffset == that.inputOffset;
    }

    @Override
    public int hashCode() {
        return target.name.hashCode() * 31 + children.hashCode();
    }
}
