package dev.sinter.table;

import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.io.Serializable;
import java.util.function.Consumer;

/** The share of a {@link TableWriter} that is sent to each process which has some of the rows. */
public interface WriteTask extends Serializable {
    Schema schema();

    /** Writes the rows that {@code rows} puts into a sink, in their order. Nothing is visible before the writer's commit. */
    WrittenParts write(Consumer<BatchSink> rows, QueryContext context);
}
