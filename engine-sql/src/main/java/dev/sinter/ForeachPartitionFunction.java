package dev.sinter;

import java.io.Serializable;
import java.util.Iterator;

/** Takes all of a Dataset's objects, for {@link Dataset#foreachPartition}. */
@FunctionalInterface
public interface ForeachPartitionFunction<T> extends Serializable {
    void call(Iterator<T> input) throws Exception;
}
