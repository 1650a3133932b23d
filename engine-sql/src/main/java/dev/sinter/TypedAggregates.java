package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedExpression;
import dev.sinter.encoding.Codec;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.expression.Expression;
import dev.sinter.extension.BoxedAggregate;
import dev.sinter.function.Arguments;
import dev.sinter.result.RowCursor;
import dev.sinter.types.Field;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an {@link Aggregator} into a function that the engine can call. */
final class TypedAggregates {
    private TypedAggregates() {}

    /** A function with an argument for each of the input's columns. */
    static UserDefinedFunction function(Aggregator<?, ?, ?> aggregator, Encoder<?> input) {
        return function(aggregator, input.encoding(), input.encoding().fields(), ZoneOffset.UTC);
    }

    /** A call whose arguments are not known until a Dataset takes it. */
    static Column call(Aggregator<?, ?, ?> aggregator) {
        return Column.of(new OverObjects(aggregator));
    }

    /** Gives such a call the columns that a Dataset's objects are made of. */
    private static Expression bind(OverObjects call, Dataset<?> objects) {
        Encoding encoding = objects.encoder().encoding();
        ObjectReader reader = encoding.reader(RowCursor.schemaOf(objects.plan).fields(), objects.zone());
        return function(call.aggregator, encoding, reader.fields(), objects.zone())
                .withName(call.name())
                .apply(reader.columns().stream()
                        .map(objects.plan.output()::get)
                        .map(Column::of)
                        .toArray(Column[]::new))
                .operand();
    }

    private static UserDefinedFunction function(
            Aggregator<?, ?, ?> aggregator, Encoding input, List<Field> parameters, ZoneId zone) {
        Encoding output = aggregator.outputEncoder().encoding();
        @SuppressWarnings("unchecked")
        Adapter steps = new Adapter((Aggregator<Object, Object, Object>) aggregator);
        Encoded coding = new Encoded(input.recipe(), parameters, zone, output.recipe());
        return new UserDefinedFunction((name, deterministic) -> new BoxedAggregate(
                UserTables.boundary("the function", name, aggregator),
                steps,
                input.javaClass(),
                output.codec().type(),
                coding));
    }

    private record Adapter(Aggregator<Object, Object, Object> aggregator)
            implements UserAggregate<Object, Object, Object> {
        @Override
        public Object zero() {
            return aggregator.zero();
        }

        @Override
        public Object add(Object state, Object input) {
            return aggregator.reduce(state, input);
        }

        @Override
        public Object merge(Object left, Object right) {
            return aggregator.merge(left, right);
        }

        @Override
        public Object finish(Object state) {
            return aggregator.finish(state);
        }
    }

    @SuppressWarnings("serial")
    private static final class Encoded implements BoxedAggregate.Coding {
        private final Encoding.Recipe input;
        private final List<Field> parameters;
        private final ZoneId zone;
        private final Encoding.Recipe output;

        // Made in the JVM that uses them. Workers race to set them, harmlessly.
        private transient volatile @Nullable ObjectReader reader;
        private transient volatile @Nullable Codec writer;

        Encoded(Encoding.Recipe input, List<Field> parameters, ZoneId zone, Encoding.Recipe output) {
            this.input = input;
            this.parameters = parameters;
            this.zone = zone;
            this.output = output;
        }

        @Override
        public List<Expression> arguments(Arguments call) {
            if (call.size() != parameters.size()) {
                throw new SinterException(
                        "42605", call.name() + " takes " + parameters.size() + " arguments, not " + call.size());
            }
            return IntStream.range(0, call.size())
                    .mapToObj(i -> call.cast(i, parameters.get(i).type()))
                    .toList();
        }

        @Override
        public @Nullable Object read(Value[] arguments) {
            ObjectReader made = reader;
            if (made == null) {
                made = new Encoding(input).reader(parameters, zone);
                reader = made;
            }
            return made.read(i -> arguments[i]);
        }

        @Override
        public void write(@Nullable Object result, ColumnVector column) {
            Codec made = writer;
            if (made == null) {
                made = output.codec();
                writer = made;
            }
            Value value = new Value();
            made.write(result, value);
            column.append(value);
        }
    }

    private static final class OverObjects extends UnresolvedExpression implements Dataset.Deferred {
        private final Aggregator<?, ?, ?> aggregator;

        OverObjects(Aggregator<?, ?, ?> aggregator) {
            super(List.of());
            this.aggregator = aggregator;
        }

        @Override
        public Expression takenBy(Dataset<?> objects) {
            return bind(this, objects);
        }

        String name() {
            return aggregator.getClass().isAnonymousClass()
                    ? "aggregator"
                    : aggregator.getClass().getSimpleName();
        }

        @Override
        protected List<?> properties() {
            return List.of(aggregator);
        }

        @Override
        protected Expression rebuild(List<Expression> newChildren) {
            return this;
        }

        @Override
        protected String render(Function<Expression, String> show) {
            return name() + "()";
        }
    }
}
