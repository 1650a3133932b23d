package dev.sinter;

import java.io.Serializable;

/** Takes each object of a result, as in {@code orders.foreach(o -> send(o))}. */
@FunctionalInterface
public interface ForeachFunction<T> extends Serializable {
    void call(T value) throws Exception;
}
