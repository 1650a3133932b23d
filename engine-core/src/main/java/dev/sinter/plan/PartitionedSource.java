package dev.sinter.plan;

import dev.sinter.expression.Expression;
import dev.sinter.source.FieldSelection;
import dev.sinter.source.TableSource;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A source in parts, within each of which some columns have one value, so that whole parts can be left out. */
public interface PartitionedSource extends TableSource {
    /** The ordinals of the columns that are constant within a part. */
    List<Integer> partitionOrdinals();

    /**
     * This source without the parts whose values, in the order of {@link #partitionOrdinals}, fail a test.
     *
     * @param condition the test, as plans show it
     */
    PartitionedSource pruned(Expression condition, Predicate<Value[]> test);

    /** This source, free to leave NULL what is not selected of some nested columns, which are given by ordinal. */
    PartitionedSource withFields(Map<Integer, FieldSelection> columns);

    /** This source with one more partition column at its end: the URI of each row's file. */
    PartitionedSource withFileNames();
}
