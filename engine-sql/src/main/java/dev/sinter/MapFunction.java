package dev.sinter;

import dev.sinter.encoding.ObjectFunctions;
import java.io.Serializable;

/** Gives one object for another, as in {@code orders.map(Order::city, String.class)}. */
@FunctionalInterface
public interface MapFunction<T, U> extends ObjectFunctions.Mapping<T, U>, Serializable {
    @Override
    U call(T value) throws Exception;
}
