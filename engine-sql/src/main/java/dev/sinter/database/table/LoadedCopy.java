package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.ChangeBuilder;
import dev.sinter.storage.TableSnapshot;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A copy in memory of the rows that fill a table, so that the first query need not read them back. It gives up if they do not fit. */
final class LoadedCopy {
    private final Residence residence;
    private final QueryContext context;

    /** Workers share it while they add rows, and whoever gives up has it alone. */
    private final ReadWriteLock lock = new ReentrantReadWriteLock();

    private final List<BatchSink> sinks = new ArrayList<>();
    private @Nullable ChangeBuilder builder;

    LoadedCopy(Residence residence, Schema schema, QueryContext query) {
        this.residence = residence;
        // The write itself needs memory, and finishing the copy takes more.
        context = residence.apart(residence.room() / 4 * 3, query);
        builder = new ChangeBuilder(schema, ChangeBuilder.Shape.ROWS, context);
    }

    BatchSink newSink() {
        int index = sinks.size();
        use(rows -> sinks.add(rows.newSink()));
        return (morsel, batch) -> use(rows -> sinks.get(index).accept(morsel, batch));
    }

    /** Makes the copy the image of a state, whose live rows must be just these. */
    void become(TableState state, long firstId) {
        use(rows -> {
            TableSnapshot all =
                    TableSnapshot.empty(state.shape().schema, firstId).apply(rows.build(), context);
            residence.note(state, ResidentImage.of(state, state.shape().allOrdinals(), all));
        });
    }

    private void use(Consumer<ChangeBuilder> work) {
        boolean fits = true;
        lock.readLock().lock();
        try {
            if (builder != null) {
                work.accept(builder);
            }
        } catch (SinterException e) {
            if (!Residence.isOutOfMemory(e)) {
                throw e;
            }
            fits = false;
        } finally {
            lock.readLock().unlock();
        }
        if (!fits) {
            close();
        }
    }

    void close() {
        lock.writeLock().lock();
        try {
            builder = null;
            sinks.clear();
            context.memory().close();
        } finally {
            lock.writeLock().unlock();
        }
    }
}
