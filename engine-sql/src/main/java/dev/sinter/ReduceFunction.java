package dev.sinter;

import java.io.Serializable;

/** Combines two objects into one, as in {@code numbers.reduce(Long::sum)}. */
@FunctionalInterface
public interface ReduceFunction<T> extends Serializable {
    T call(T first, T second) throws Exception;
}
