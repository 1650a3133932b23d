package dev.sinter.runtime.aggregate;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the states of a function that keeps objects of the application's, which cannot be written to disk. Such a state
 * leaves its table by reference, and is counted until it is merged. Once memory is short no more are made: a group keeps
 * its rows' arguments instead, which can spill, and they are added up when nothing can come between them and the result.
 */
public final class HeapStates implements Supplier<ImperativeAggregate.State> {
    private static final DataType LOANS = new ArrayType(new ObjectType(Object.class));
    private static final int OVERHEAD = 32;
    private static final int VECTOR_OVERHEAD = 96;
    private static final long STEP_BYTES = 1 << 14;

    /** A frequent key gets a state all the same, or its arguments would grow into one value that cannot spill. */
    private static final int MAX_DEFERRED_ROWS = 4096;

    private final Supplier<ImperativeAggregate.State> factory;
    private final List<DataType> argumentTypes;
    private final GroupTable table;
    private final QueryContext context;
    private final Ledger ledger;
    /** How much of the budget the states in the table and those that have left it may pin. */
    private final long maxPinnedBytes;

    private final Value[] arguments;
    /** Where the function's own partial state is put to be merged. */
    private final ColumnarBatch passing;

    private final Value[] passed;
    private long lentBytes;
    private boolean deferring;

    HeapStates(ObjectAccumulator accumulator, GroupTable table, QueryContext context) {
        this.factory = accumulator.factory();
        this.argumentTypes = Expression.typesOf(accumulator.arguments());
        this.table = table;
        this.context = context;
        this.ledger = new Ledger(context.memory().reservation(table.memory.holder));
        this.maxPinnedBytes = context.memory().share();
        this.arguments = Value.row(argumentTypes.size());
        this.passing = ColumnarBatch.of(accumulator.function().partialTypes(argumentTypes), 1);
        this.passed = Value.row(passing.columns.length);
    }

    /** The accumulator with the columns in which its states travel: at most one object, and the deferred arguments. */
    public static ObjectAccumulator withColumns(ObjectAccumulator object) {
        if (!object.function().consumesPartials()) {
            return object;
        }
        List<Attribute> columns = new ArrayList<>(List.of(new Attribute("state", LOANS)));
        for (Expression argument : object.arguments()) {
            columns.add(new Attribute("deferred", new ArrayType(argument.type())));
        }
        return new ObjectAccumulator(object.function(), object.arguments(), object.guard(), columns, object.result());
    }

    @Override
    public ImperativeAggregate.State get() {
        return new Deferrable();
    }

    void startDeferring() {
        deferring = true;
    }

    boolean defersRows() {
        return deferring;
    }

    /** The bytes of the states that have left one table. The workers that merge them call it too. */
    private static final class Ledger {
        private final MemoryBudget.Reservation memory;
        private long bytes;
        private long reserved;

        Ledger(MemoryBudget.Reservation memory) {
            this.memory = memory;
        }

        synchronized long add(long change) {
            bytes += change;
            if (bytes > reserved || bytes == 0 || reserved - bytes > 2 * STEP_BYTES) {
                reserved = bytes == 0 ? 0 : bytes + STEP_BYTES;
                memory.resize(reserved);
            }
            return bytes;
        }
    }

    /** A state between two tables. It lets go of the state once that is taken, since its page may be kept for longer. */
    private static final class Loan {
        private final Ledger ledger;
        /** The only state of an aggregation without keys goes to each of its empty grouping sets, and stays as it is. */
        private final boolean shared;

        private long bytes;
        private ImperativeAggregate.@Nullable State state;

        Loan(ImperativeAggregate.State state, Ledger ledger, boolean shared) {
            this.state = state;
            this.shared = shared;
            this.ledger = ledger;
            this.bytes = OVERHEAD + state.retainedBytes();
        }

        synchronized ImperativeAggregate.State take() {
            ImperativeAggregate.State taken = state;
            if (taken == null) {
                throw SinterException.internal("an aggregate's state was merged twice");
            }
            state = shared ? taken : null;
            ledger.add(-bytes);
            bytes = 0;
            return taken;
        }
    }

    /** The function's state over a group's first rows, and the arguments of the rest. */
    private final class Deferrable implements ImperativeAggregate.State {
        private ImperativeAggregate.@Nullable State state;
        private @Nullable ColumnarBatch deferred;

        @Override
        public void update(Value[] row) {
            deferring |= table.valueBytes() + lentBytes > maxPinnedBytes;
            if (deferred != null || (deferring && table.canSpillUnfinished())) {
                deferred().append(row);
                if (deferred().size >= MAX_DEFERRED_ROWS) {
                    addDeferred();
                }
            } else {
                state().update(row);
            }
        }

        @Override
        public void merge(Value[] partial) {
            ArrayVector loans = (ArrayVector) partial[0].vector;
            if (loans.lengths[partial[0].position] > 0) {
                mergeState(((Loan) ObjectVector.at(loans.elements, loans.starts[partial[0].position])).take());
            }
            int count = ((ArrayVector) partial[1].vector).lengths[partial[1].position];
            if (count == 0) {
                return;
            }
            ColumnarBatch rows = deferred();
            for (int i = 0; i < rows.columns.length; i++) {
                ArrayVector lists = (ArrayVector) partial[i + 1].vector;
                rows.columns[i].appendRange(lists.elements, lists.starts[partial[i + 1].position], count);
            }
            rows.size += count;
            if (table.canSpillUnfinished() && rows.size < MAX_DEFERRED_ROWS) {
                deferring = true;
            } else {
                addDeferred();
            }
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            ArrayVector loans = (ArrayVector) columns[0];
            ObjectVector objects = (ObjectVector) loans.elements;
            int start = objects.size;
            if (state != null) {
                Loan loan = new Loan(state, ledger, table.keys.columns.length == 0);
                lentBytes = ledger.add(loan.bytes);
                objects.ensureCapacity(start + 1L);
                objects.values[objects.size++] = loan;
            }
            loans.appendArray(start);
            for (int i = 1; i < columns.length; i++) {
                ArrayVector lists = (ArrayVector) columns[i];
                int first = lists.elements.size;
                if (deferred != null) {
                    lists.elements.appendRange(deferred.columns[i - 1], 0, deferred.size);
                }
                lists.appendArray(first);
            }
        }

        @Override
        public void writeResult(ColumnVector column) {
            addDeferred();
            state().writeResult(column);
        }

        @Override
        public void writeResult(ColumnVector column, Cancellation cancellation) {
            addDeferred();
            state().writeResult(column, cancellation);
        }

        @Override
        public long retainedBytes() {
            return OVERHEAD
                    + (state == null ? 0 : state.retainedBytes())
                    + (deferred == null ? 0 : deferred.retainedBytes() + VECTOR_OVERHEAD * (arguments.length + 1L));
        }

        private ImperativeAggregate.State state() {
            if (state == null) {
                state = factory.get();
            }
            return state;
        }

        private ColumnarBatch deferred() {
            if (deferred == null) {
                deferred = ColumnarBatch.of(argumentTypes, 1);
            }
            return deferred;
        }

        private void mergeState(ImperativeAggregate.State other) {
            if (state == null) {
                state = other;
                return;
            }
            passing.clear();
            other.writePartial(passing.columns);
            for (int i = 0; i < passed.length; i++) {
                passing.columns[i].read(0, passed[i]);
            }
            state.merge(passed);
        }

        /** What the state gains meanwhile is in the ledger, so that one which grows too large is stopped. */
        private void addDeferred() {
            ColumnarBatch rows = deferred;
            if (rows == null) {
                return;
            }
            deferred = null;
            ImperativeAggregate.State target = state();
            long before = target.retainedBytes();
            long counted = 0;
            for (int row = 0; row < rows.size; row++) {
                context.cancellation().check();
                for (int i = 0; i < arguments.length; i++) {
                    rows.columns[i].read(row, arguments[i]);
                }
                target.update(arguments);
                long gained = target.retainedBytes() - before;
                if (gained > counted + STEP_BYTES) {
                    ledger.add(gained - counted);
                    counted = gained;
                }
            }
            if (counted > 0) {
                ledger.add(-counted);
            }
        }
    }
}
