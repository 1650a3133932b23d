package dev.sinter;

import java.io.Serializable;
import java.util.Iterator;

/** Gives any objects for all of a Dataset's, as in {@code orders.mapPartitions(all -> all, Order.class)}. */
@FunctionalInterface
public interface MapPartitionsFunction<T, U> extends Serializable {
    Iterator<U> call(Iterator<T> input) throws Exception;
}
