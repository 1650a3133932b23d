package dev.sinter;

import dev.sinter.context.UserCode;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A Dataset's objects, grouped by a key that a function gave each. Keys are equal when their columns are. The functions
 * that take a group are called for one group after another, and its iterator is of use only until their results have
 * been read.
 *
 * <pre>{@code
 * orders.groupByKey(Order::city, Encoders.STRING())
 *         .mapGroups((city, all) -> city + ": " + all.next().id(), Encoders.STRING());
 * }</pre>
 */
public final class KeyValueGroupedDataset<K, V> {
    private static final String KEY = "groupByKey key";

    private final Dataset<Tuple2<K, V>> pairs;
    private final Encoder<K> keys;
    private final Encoder<V> values;

    private KeyValueGroupedDataset(Dataset<Tuple2<K, V>> pairs, Encoder<K> keys, Encoder<V> values) {
        this.pairs = pairs;
        this.keys = keys;
        this.values = values;
    }

    static <K, V> KeyValueGroupedDataset<K, V> of(Dataset<V> objects, MapFunction<V, K> key, Encoder<K> keys) {
        Encoder<V> values = objects.encoder();
        return new KeyValueGroupedDataset<>(
                objects.map(value -> new Tuple2<>(key.call(value), value), Encoders.tuple(keys, values)), keys, values);
    }

    /** The same groups, with their keys read as another class. */
    public <L> KeyValueGroupedDataset<L, V> keyAs(Encoder<L> encoder) {
        return new KeyValueGroupedDataset<>(pairs.as(Encoders.tuple(encoder, values)), encoder, values);
    }

    /** The same groups, with each object replaced by a function's result. */
    public <W> KeyValueGroupedDataset<K, W> mapValues(MapFunction<V, W> function, Encoder<W> result) {
        return new KeyValueGroupedDataset<>(
                pairs.map(pair -> new Tuple2<>(pair._1(), function.call(pair._2())), Encoders.tuple(keys, result)),
                keys,
                result);
    }

    /** The different keys. */
    public Dataset<K> keys() {
        return pairs.select(unpacked("_1", keys)).distinct().as(keys);
    }

    public <U> Dataset<U> mapGroups(MapGroupsFunction<K, V, U> function, Encoder<U> result) {
        return overGroups(
                "mapGroups",
                function,
                List.of(this),
                List.of(List.of()),
                result,
                (key, groups) -> Collections.singleton(function.call(cast(key), cast(groups.get(0))))
                        .iterator());
    }

    public <U> Dataset<U> flatMapGroups(FlatMapGroupsFunction<K, V, U> function, Encoder<U> result) {
        return flatMapSortedGroups(new Column[0], function, result);
    }

    /** As {@link #flatMapGroups}, with each group's objects in an order. */
    public <U> Dataset<U> flatMapSortedGroups(
            Column[] order, FlatMapGroupsFunction<K, V, U> function, Encoder<U> result) {
        return overGroups(
                "flatMapGroups",
                function,
                List.of(this),
                List.of(List.of(order)),
                result,
                (key, groups) -> function.call(cast(key), cast(groups.get(0))));
    }

    /** Calls a function for each key that either side has. The other side's iterator may be empty. */
    public <U, R> Dataset<R> cogroup(
            KeyValueGroupedDataset<K, U> other, CoGroupFunction<K, V, U, R> function, Encoder<R> result) {
        return cogroupSorted(other, new Column[0], new Column[0], function, result);
    }

    public <U, R> Dataset<R> cogroupSorted(
            KeyValueGroupedDataset<K, U> other,
            Column[] order,
            Column[] otherOrder,
            CoGroupFunction<K, V, U, R> function,
            Encoder<R> result) {
        DataType own = pairs.plan.output().get(0).type();
        DataType others = other.pairs.plan.output().get(0).type();
        if (!own.equals(others)) {
            throw new SinterException(
                    "42K09", "cogroup needs keys of one type, not " + own.sql() + " and " + others.sql());
        }
        return overGroups(
                "cogroup",
                function,
                List.of(this, other),
                List.of(List.of(order), List.of(otherOrder)),
                result,
                (key, groups) -> function.call(cast(key), cast(groups.get(0)), cast(groups.get(1))));
    }

    /** Combines each group's objects, in any order and on several threads. */
    public Dataset<Tuple2<K, V>> reduceGroups(ReduceFunction<V> function) {
        return agg(new ReduceAggregator<>(function, values).toColumn());
    }

    /** The number of objects in each group, as a {@code Long}. Spark's Java API declares it an Object. */
    public Dataset<Tuple2<K, Object>> count() {
        return aggregate(List.of(Functions.count(Functions.lit(1)).as(Encoders.LONG())));
    }

    /** Each key with the values of aggregates over its group. A scalar's column is named {@code value}. */
    public <U1> Dataset<Tuple2<K, U1>> agg(TypedColumn<? super V, U1> first) {
        return aggregate(List.of(first));
    }

    public <U1, U2> Dataset<Tuple3<K, U1, U2>> agg(
            TypedColumn<? super V, U1> first, TypedColumn<? super V, U2> second) {
        return aggregate(List.of(first, second));
    }

    public <U1, U2, U3> Dataset<Tuple4<K, U1, U2, U3>> agg(
            TypedColumn<? super V, U1> first, TypedColumn<? super V, U2> second, TypedColumn<? super V, U3> third) {
        return aggregate(List.of(first, second, third));
    }

    public <U1, U2, U3, U4> Dataset<Tuple5<K, U1, U2, U3, U4>> agg(
            TypedColumn<? super V, U1> first,
            TypedColumn<? super V, U2> second,
            TypedColumn<? super V, U3> third,
            TypedColumn<? super V, U4> fourth) {
        return aggregate(List.of(first, second, third, fourth));
    }

    private <T> Dataset<T> aggregate(List<TypedColumn<?, ?>> aggregates) {
        DataFrame rows =
                pairs.select(unpacked("_2", values), Functions.col("_1").as(KEY));
        // The aggregates see the values alone.
        Dataset<V> objects = rows.drop(KEY).as(values);
        List<Column> items = new ArrayList<>();
        List<Encoder<?>> encoders = new ArrayList<>(List.of(keys));
        for (TypedColumn<?, ?> aggregate : aggregates) {
            items.add(Column.of(objects.bind(aggregate.item())));
            encoders.add(aggregate.encoder());
        }
        return rows.groupBy(KEY)
                .aggregate(items)
                .withColumnRenamed(KEY, "key")
                .as(Tuples.encoder(encoders.toArray(new Encoder<?>[0])));
    }

    private <U> Dataset<U> overGroups(
            String name,
            Object function,
            List<KeyValueGroupedDataset<K, ?>> sides,
            List<List<Column>> orders,
            Encoder<U> result,
            GroupMerge.Body body) {
        List<Field> keyColumns =
                RowCursor.schemaOf(pairs.select(unpacked("_1", keys)).plan).fields();
        List<Dataset<?>> inputs = new ArrayList<>();
        List<ObjectReader> readers = new ArrayList<>();
        for (KeyValueGroupedDataset<K, ?> side : sides) {
            Column key = Functions.col(KEY);
            DataFrame sorted = side.pairs
                    .select(Functions.col("_1").as(KEY), unpacked("_2", side.values))
                    .orderBy(LogicalPlan.concat(List.of(key), orders.get(inputs.size()))
                            .toArray(new Column[0]));
            List<Field> columns = RowCursor.schemaOf(sorted.plan).fields();
            readers.add(side.values.encoding().reader(columns.subList(1, columns.size()), pairs.zone()));
            List<Column> items = new ArrayList<>(List.of(key, unpacked(KEY, keys)));
            sorted.plan.output().stream().skip(1).map(Column::of).forEach(items::add);
            inputs.add(sorted.select(items.toArray(new Column[0])));
        }
        ObjectReader keyReader = keys.encoding().reader(keyColumns, pairs.zone());
        UserCode code = new UserCode("the function given to " + name, function.getClass());
        return IteratorSteps.step(
                name,
                function,
                inputs,
                result,
                rows -> new GroupMerge(rows, keyReader, keyColumns.size(), readers, code, body));
    }

    /** The columns of the objects that one column holds. */
    private static Column unpacked(String column, Encoder<?> encoder) {
        return Tuples.isStruct(encoder)
                ? Functions.col(column + ".*")
                : Functions.col(column).as("value");
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The readers were made from the encoders.
    private static <T> T cast(Object object) {
        return (T) object;
    }

    /** Its buffer holds no object or one, which may be null. */
    private static final class ReduceAggregator<V> extends Aggregator<V, List<V>, V> {
        private static final long serialVersionUID = 1;

        private final ReduceFunction<V> function;
        private final transient Encoder<V> encoder;

        ReduceAggregator(ReduceFunction<V> function, Encoder<V> encoder) {
            this.function = function;
            this.encoder = encoder;
        }

        @Override
        public List<V> zero() {
            return List.of();
        }

        @Override
        public List<V> reduce(List<V> buffer, V input) {
            return merge(buffer, Collections.singletonList(input));
        }

        @Override
        public List<V> merge(List<V> left, List<V> right) {
            if (left.isEmpty() || right.isEmpty()) {
                return left.isEmpty() ? right : left;
            }
            try {
                return Collections.singletonList(function.call(left.get(0), right.get(0)));
            } catch (Exception thrown) {
                throw new UserCode.Misfit(
                        new UserCode("the function given to reduceGroups", function.getClass()).failure(thrown));
            }
        }

        @Override
        @SuppressWarnings("NullAway") // No group is empty.
        public V finish(List<V> buffer) {
            return buffer.isEmpty() ? null : buffer.get(0);
        }

        @Override
        @SuppressWarnings("NullAway") // Nothing asks for it.
        public Encoder<List<V>> bufferEncoder() {
            return null;
        }

        @Override
        public Encoder<V> outputEncoder() {
            return encoder;
        }
    }
}
