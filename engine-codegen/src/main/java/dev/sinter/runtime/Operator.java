package dev.sinter.runtime;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.vector.BatchIterator;
import dev.sinter.volcano.RowIterator;
import java.util.List;

/** A physical operator as workers and generated code see it: its columns, and its rows once it has been prepared. */
public interface Operator {
    List<Attribute> output();

    /** What is proven about the output. */
    Facts facts();

    /** Whether this has one child and gives each of its rows once, so that nobody has to count or estimate them. */
    boolean keepsRows();

    /** One worker's Volcano iterator. Other operators ask {@link WorkerContext#rows}, which counts. */
    RowIterator rows(WorkerContext worker);

    /** As {@link #rows}, in batches. */
    BatchIterator batches(WorkerContext worker);

    /** The positions of some output columns. */
    default int[] positionsOf(List<? extends Expression> columns) {
        int[] positions = new int[columns.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = output().indexOf(columns.get(i));
        }
        return positions;
    }
}
