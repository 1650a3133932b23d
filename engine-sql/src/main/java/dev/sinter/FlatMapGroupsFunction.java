package dev.sinter;

import java.io.Serializable;
import java.util.Iterator;

/** Gives any number of objects for a group, for {@link KeyValueGroupedDataset#flatMapGroups}. */
@FunctionalInterface
public interface FlatMapGroupsFunction<K, V, R> extends Serializable {
    Iterator<R> call(K key, Iterator<V> values) throws Exception;
}
