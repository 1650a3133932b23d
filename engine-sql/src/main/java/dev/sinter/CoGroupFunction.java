package dev.sinter;

import java.io.Serializable;
import java.util.Iterator;

/** Gives any number of objects for two groups of one key, for {@link KeyValueGroupedDataset#cogroup}. */
@FunctionalInterface
public interface CoGroupFunction<K, V1, V2, R> extends Serializable {
    Iterator<R> call(K key, Iterator<V1> left, Iterator<V2> right) throws Exception;
}
