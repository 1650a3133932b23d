package dev.sinter;

import dev.sinter.context.Cancellation;
import dev.sinter.context.UserCode;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.ObjectPlans;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.result.RowCursor;
import dev.sinter.session.InnerQueries;
import dev.sinter.table.Table;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps whose functions take an iterator. Rows are made as the function asks, and passed on as it gives them. */
final class IteratorSteps {
    /** Calls the application's function. */
    interface Work {
        Iterator<?> start(List<PulledRows> inputs) throws Exception;
    }

    private IteratorSteps() {}

    static <T, U> Dataset<U> mapPartitions(Dataset<T> input, MapPartitionsFunction<T, U> function, Encoder<U> result) {
        ObjectReader reader =
                input.encoder().encoding().reader(RowCursor.schemaOf(input.plan).fields(), input.zone());
        return step(
                "mapPartitions",
                function,
                List.of(input),
                result,
                rows -> function.call(rows.get(0).objects(reader, 0, () -> true)));
    }

    static <T> void foreachPartition(Dataset<T> input, ForeachPartitionFunction<T> function) {
        try (RowCursor cursor = input.open(input.plan, new Cancellation());
                PulledRows rows = new PulledRows(() -> batchesOf(cursor))) {
            ObjectReader reader =
                    input.encoder().encoding().reader(cursor.schema().fields(), cursor.zone());
            try {
                try {
                    function.call(rows.objects(reader, 0, () -> true));
                } finally {
                    rows.check();
                }
            } catch (Throwable thrown) {
                throw cursor.fail(
                        new UserCode("the function given to foreachPartition", function.getClass()).failure(thrown));
            }
        }
    }

    private static BatchIterator batchesOf(RowCursor cursor) {
        return new BatchIterator() {
            @Override
            public void open(int morsel) {}

            @Override
            public @Nullable ColumnarBatch next() {
                return cursor.nextBatch() ? cursor.batch() : null;
            }
        };
    }

    /** The objects that some work makes of the rows of its inputs. {@code name} is the method that errors and plans show. */
    static <U> Dataset<U> step(String name, Object function, List<Dataset<?>> inputs, Encoder<U> result, Work work) {
        Session session = inputs.get(0).session;
        InnerQueries queries = new InnerQueries(session.state(), name);
        UserCode code = new UserCode("the function given to " + name, function.getClass());
        Encoding encoding = result.encoding();
        Schema schema = new Schema(List.of(new Field("obj", new ObjectType(encoding.javaClass()))));
        Table table =
                queries.table(name, schema, inputs.stream().map(Dataset::plan).toList(), (plans, request, context) -> {
                    Iterable<?> results = () -> {
                        List<PulledRows> rows = plans.stream()
                                .map(plan -> new PulledRows(() -> queries.open(plan, context)))
                                .toList();
                        rows.forEach(input -> context.memory().onClose(input::close));
                        return new Output(code, work, rows);
                    };
                    return ObjectPlans.batches(results, encoding, request, context);
                });
        return new Dataset<>(session, ObjectPlans.scan(name, table, encoding), Lineage.source(), result);
    }

    /** What the function gives. It tells the function's failures from those of its inputs. */
    private static final class Output implements Iterator<@Nullable Object> {
        private final UserCode code;
        private final List<PulledRows> inputs;
        private final Iterator<?> objects;
        private boolean ended;

        Output(UserCode code, Work work, List<PulledRows> inputs) {
            this.code = code;
            this.inputs = inputs;
            try {
                objects = Objects.requireNonNull(work.start(inputs), "it returned null and no iterator");
            } catch (Throwable thrown) {
                throw failure(thrown);
            }
        }

        @Override
        public boolean hasNext() {
            try {
                ended = ended || !objects.hasNext();
            } catch (Throwable thrown) {
                throw failure(thrown);
            }
            if (ended) {
                inputs.forEach(PulledRows::check);
                inputs.forEach(PulledRows::close);
            }
            return !ended;
        }

        @Override
        public @Nullable Object next() {
            try {
                return objects.next();
            } catch (Throwable thrown) {
                throw failure(thrown);
            }
        }

        private UserCode.Misfit failure(Throwable thrown) {
            inputs.forEach(PulledRows::check);
            return new UserCode.Misfit(code.failure(thrown));
        }
    }
}
