package dev.sinter;

import java.io.Serializable;
import java.util.Iterator;

/** Gives one object for a group, for {@link KeyValueGroupedDataset#mapGroups}. */
@FunctionalInterface
public interface MapGroupsFunction<K, V, R> extends Serializable {
    R call(K key, Iterator<V> values) throws Exception;
}
